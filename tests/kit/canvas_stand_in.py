"""A small Canvas on loopback, with a second host for its files, after Canvas's API docs."""

import json
import re
import threading
from email import message_from_bytes
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import count
from urllib.parse import parse_qs, urlencode, urlsplit

TOKEN = "7~madeUpTokenForTheStandIn"
DUE = "2027-02-01T23:59:59Z"
ASSIGNMENT = "/api/v1/courses/12/assignments/34"


class StandIn:
    """`fault(method, path)` may give an answer in place of the real one, or "drop" or "lose":
    the connection is closed before, or after, the request has its effect."""

    def __init__(self):
        self.details = {"id": 34, "course_id": 12, "name": "Homework 1", "points_possible": 100.0}
        self.rows, self.files, self.groups, self.log = {}, {}, {}, []
        self.late_policy, self.page_size, self.upload_status = 0, 2, 301
        self.fault = lambda method, path: None
        self._ids, self._servers = count(9000), []
        self.site, self.file_host = self._serve(self._canvas), self._serve(self._file_store)
        self.url = f"{self.site}/courses/12/assignments/34"

    def close(self):
        for server in self._servers:
            server.shutdown()
            server.server_close()

    def enrol(self, *users):
        for id in users:
            self.rows[id] = {
                "user_id": id,
                "assignment_id": 34,
                "user": {"name": f"Sample {id}x", "sis_user_id": f"S{id}", "login_id": None},
                "group": {"id": None, "name": None},
                "cached_due_date": DUE,
                **dict.fromkeys(["submitted_at", "score", "excused", "late_policy_status"]),
                "submission_history": [],
                "submission_comments": [],
            }

    def hand_in(self, user, files, at="2027-02-01T10:00:00Z"):
        attachments = []
        for name, text in files.items():
            self.files[id := next(self._ids)] = text.encode()
            url = f"{self.site}/files/{id}/download?verifier=signed"
            attachments.append(
                {"id": id, "display_name": name, "size": len(text.encode()), "url": url}
            )
        group, members = self._group_of(user)
        for row in (self.rows[member] for member in members):
            attempt = {"submitted_at": at, "attachments": attachments}
            row |= attempt | {"late": at > row["cached_due_date"], "late_policy_status": None}
            row["group"] = {"id": group, "name": group and f"Team {group}"}
            row["submission_history"].append(attempt)

    def scores(self):
        return {user: row["score"] for user, row in self.rows.items()}

    def pages(self, user):
        comments = self.rows[user]["submission_comments"]
        return [self.files[id] for comment in comments for id in comment["file_ids"]]

    def _group_of(self, user):
        return next(
            ((id, users) for id, users in self.groups.items() if user in users), (None, [user])
        )

    def _canvas(self, method, path, fields, headers, body):
        if headers.get("Authorization") != f"Bearer {TOKEN}":
            return (
                401,
                {"errors": [{"message": "Invalid access token."}]},
                {"WWW-Authenticate": "Bearer"},
            )
        number = int(re.findall(r"/(\d+)", path)[-1])
        match method, re.sub(r"/\d+", "/N", path.removeprefix(ASSIGNMENT)):
            case "GET", "":
                return 200, self.details, {}
            case "GET", "/api/v1/courses/N/assignments":
                others = [{"id": id, "name": f"Homework {id}"} for id in (10, 11)]
                return self._page(path, fields, [*others, self.details])
            case "GET", "/submissions":
                return self._page(path, fields, [self._row(user, fields) for user in self.rows])
            case "GET", "/submissions/N":
                return 200, self._row(number, fields), {}
            case "PUT", "/submissions/N":
                self._update(number, fields)
                return 200, self._row(number, fields), {}
            case "POST", "/submissions/N/comments/files":
                parameters = {"key": str(next(self._ids))}
                return 200, {"upload_url": f"{self.file_host}/", "upload_params": parameters}, {}
            case "GET", "/api/v1/files/N/create_success":
                return 200, {"id": number}, {}
            case "GET", "/files/N/download":
                return 302, b"", {"Location": f"{self.file_host}/{number}?signature=signed"}
            case "GET", "/api/v1/group_categories/N/groups":
                return self._page(path, fields, [{"id": id} for id in self.groups])
            case "GET", "/api/v1/groups/N/users":
                return self._page(path, fields, [{"id": id} for id in self.groups[number]])
        return 404, {"errors": [{"message": "The specified resource does not exist."}]}, {}

    def _row(self, user, fields):
        optional = {"user", "group", "submission_history", "submission_comments"}
        left_out = optional - set(fields.get("include[]", []))
        return {key: value for key, value in self.rows[user].items() if key not in left_out}

    def _page(self, path, fields, items):
        page, links = int(fields.get("page", ["1"])[0]), {}
        if page * self.page_size < len(items):
            query = urlencode(fields | {"page": [page + 1]}, doseq=True)
            links["Link"] = f'<{self.site}{path}?{query}>; rel="next"'
        return 200, items[(page - 1) * self.page_size : page * self.page_size], links

    def _update(self, user, fields):
        is_shared = not self.details.get("grade_group_students_individually")
        for row in map(self.rows.get, self._group_of(user)[1] if is_shared else [user]):
            entered = row["score"] and row["score"] + (row.get("points_deducted") or 0)
            if grade := fields.get("submission[posted_grade]"):
                entered, row["excused"] = float(grade[0]), False
            if fields.get("submission[late_policy_status]") == ["none"]:
                row |= {"late": False, "late_policy_status": "none"}
            if entered is not None:
                row["points_deducted"] = self.late_policy if row.get("late") else None
                row["score"] = entered - (row["points_deducted"] or 0)
        if text := fields.get("comment[text_comment]"):
            files = list(map(int, fields["comment[file_ids][]"]))
            comment = {"id": next(self._ids), "author_id": 1, "comment": text[0], "file_ids": files}
            self.rows[user]["submission_comments"].append(comment)

    def _file_store(self, method, path, fields, headers, body):
        if method == "GET":
            return 200, self.files[int(path[1:])], {}
        form = message_from_bytes(f"Content-Type: {headers['Content-Type']}\n\n".encode() + body)
        key, file = (part.get_payload(decode=True) for part in form.get_payload())
        self.files[int(key)] = file
        confirm = f"{self.site}/api/v1/files/{int(key)}/create_success"
        return self.upload_status, b"", {"Location": confirm}

    def _serve(self, answer):
        stand_in = self

        class Handler(BaseHTTPRequestHandler):
            def respond(self):
                body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
                url, method = urlsplit(self.path), self.command
                fields = parse_qs(body.decode() if method == "PUT" else url.query)
                stand_in.log.append((address, method, url.path, TOKEN in f"{self.headers}{body}"))
                fault = reply = stand_in.fault(method, url.path)
                if fault in (None, "lose"):
                    reply = answer(method, url.path, fields, self.headers, body)
                if fault in ("drop", "lose"):
                    return
                status, content, headers = reply
                content = content if isinstance(content, bytes) else json.dumps(content).encode()
                self.send_response(status)
                for name, value in (headers | {"Content-Length": len(content)}).items():
                    self.send_header(name, value)
                self.end_headers()
                self.wfile.write(content)

            do_GET = do_PUT = do_POST = respond

            def log_message(self, *_):
                pass

        server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        address = f"http://127.0.0.1:{server.server_port}"
        self._servers.append(server)
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        return address

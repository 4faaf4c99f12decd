"""Students' Markdown, pictures and documents as HTML, and the questions that they answer."""

import io
import random
from base64 import b64decode, b64encode
from html.parser import HTMLParser

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from autograder.course.questions import RubricItem, read_questions
from autograder.course.settings import load_assignment
from autograder.errors import KitError
from autograder.submission.documents import Document
from autograder.submission.markup import render

PIECES = [
    *"$`*_[](){}<>\"'&|#x",
    *("$$", "```", "!["),
    *(" ", "\n", "\n\n", r"\text{", r"\href{", r"\style{", r"\begin{align}", r"\end{align}"),
    *("<script>", "<svg onload=f()>", "<img src=x onerror=f()>", "javascript:f()", "</template>"),
    *("https://example.org/a", "data:text/html,x", "data:image/png;base64,AAAA", "picture:0"),
    *("[a](javascript:f())", "![a](https://example.org/a.png)", r"$\text{<img src=x>}$"),
]
TAGS = "p br hr em strong s a code pre blockquote ul ol li h1 h2 h3 h4 h5 h6 img"
TAGS += " table thead tbody tr th td"


class Elements(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.found = []
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.found.append((tag, dict(attrs)))


def png(picture):
    buffer = io.BytesIO()
    picture.save(buffer, "PNG")
    return buffer.getvalue()


@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join))
def test_no_text_runs_or_fetches_anything(text):
    for tag, attributes in Elements(render(text)).found:
        is_mathml = tag.startswith("m") and tag != "meta"
        assert is_mathml or tag in TAGS.split()
        assert not any(name.startswith("on") for name in attributes)
        assert attributes.get("href", "https://").startswith(("https://", "http://"))
        assert attributes.get("src", "data:image/").startswith("data:image/")


def test_maths_becomes_mathml_and_what_cannot_stays_legible():
    assert "<mfrac>" in render(r"so $\frac{1}{d_v}$")
    assert "<mtext>&lt;b&gt;</mtext>" in render(r"$\text{<b>}$")
    assert "<code>x^</code>" in render("$x^$")
    assert r"<code>\def\a{\a\a}\a</code>" in render(r"$\def\a{\a\a}\a$")


@pytest.mark.parametrize("form", ["![a]({})", '<img width="300" src="{}">'])
def test_a_pasted_picture_is_shown_with_the_text_after_it(form):
    uri = f"data:image/png;base64,{b64encode(png(Image.new('RGB', (8, 8)))).decode()}"
    html = render(f"Before\n{form.format(uri)}\nafter")
    assert [each["src"] for tag, each in Elements(html).found if tag == "img"] == [uri]
    assert "Before<br>" in html and "after" in html


def test_a_very_long_answer_is_shown_whole_as_text():
    assert render("[" * 60_000 + "<b>end").endswith("[&lt;b&gt;end</pre>")


def test_a_large_transparent_drawing_is_scaled_down_onto_white():
    drawing = Image.new("RGBA", (3200, 400))
    drawing.paste(Image.frombytes("RGB", (300, 300), random.Random(0).randbytes(270_000)))
    document = Document.of("drawing.png", png(drawing))
    shown = Image.open(io.BytesIO(b64decode(document.content.partition(",")[2])))
    assert shown.size == (1600, 200) and shown.getpixel((1500, 100)) == (255, 255, 255)


@pytest.mark.parametrize("name", ["page.html", "page.pdf", "page.png"])
def test_a_web_page_is_only_a_download_under_any_name(name):
    document = Document.of(name, b"<html><script>f()</script></html>")
    assert document.content.startswith("data:application/octet-stream;")


def with_question(course, region):
    with (course / "source/hw1/lesson.md").open("a", encoding="utf-8") as lesson:
        lesson.write("\nThe lesson.\n\n### Written question\n\nWhy?\n\n")
        lesson.write(f'<!-- #region written="extra" points=3 -->\n{region}\n<!-- #endregion -->\n')
    return read_questions(load_assignment(course, "hw1"))["extra"]


def test_a_question_has_its_prompt_guide_and_rubric(course):
    question = with_question(course, "Since:\n- a list\n\n- (2.5) One,\n  wrapped.\n- (0.5) Two.")
    assert (question.prompt, question.guide) == ("Why?", "Since:\n- a list")
    assert question.rubric == [RubricItem(2.5, "One, wrapped."), RubricItem(0.5, "Two.")]


def test_a_question_needs_no_rubric(course):
    assert with_question(course, "Because (2 points).").rubric == []


def test_a_rubric_must_add_up(course):
    with pytest.raises(KitError, match="extra adds up to 2, but the question has points=3"):
        with_question(course, "Because.\n\n- (2) One.")

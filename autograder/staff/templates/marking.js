// The marking page. A "pile" is one answer, with the students who gave it: see worklist.py.
// Students' text reaches the page only through the templates, which Python has escaped.
"use strict";

const $ = (id) => document.getElementById(id);
const { assignment, columns, questions } = JSON.parse($("data").textContent);
const allPiles = questions.flatMap((each) => each.piles);
const marks = new Map(); // by a pile's key: { score, ticks, comment }
let question = questions[0];
let pile = question.piles[0];
let canStore = true;
let hasUnsavedMarks = false;
const pdfAddresses = [];

// ---- Marks. Each has its own key in the browser's storage, so that tabs do not undo each other.

function withStorage(action) {
  try {
    return action(localStorage);
  } catch {
    canStore = false;
    $("no-storage").hidden = false;
  }
}

function loadMarks() {
  for (const { key } of allPiles) {
    const stored = withStorage((storage) => storage.getItem(`mark ${key}`));
    if (stored) marks.set(key, JSON.parse(stored));
  }
}

const markOf = (each) => marks.get(each.key) ?? { score: null, ticks: [], comment: each.comment };
const isMarked = (each) => markOf(each).score !== null;
const countMarked = (piles) => piles.filter(isMarked).length;
const rubricBoxes = () => [...$("rubric").querySelectorAll("input")];

function changeMark(change, target = pile) {
  const mark = { ...markOf(target), ...change };
  marks.set(target.key, mark);
  withStorage((storage) => storage.setItem(`mark ${target.key}`, JSON.stringify(mark)));
  hasUnsavedMarks = true;
  showProgress();
}

function setScore(score, ticks = []) {
  changeMark({ score, ticks });
  showMark();
}

// One unread file can hold every exercise. These are the unmarked ones of the work that is shown.
function heldWithThis() {
  if (!pile.isHeldWhole) return [];
  const students = new Set(pile.members.map(([student]) => student));
  const isTheirs = (each) => each.members.every(([student]) => students.has(student));
  return allPiles.filter((each) => each.isHeldWhole && isTheirs(each) && !isMarked(each));
}

function acceptAllHeld() {
  for (const each of heldWithThis()) changeMark({ score: each.proposed }, each);
  showMark();
}

function scoreFromRubric() {
  const ticked = rubricBoxes().filter((box) => box.checked);
  const sum = ticked.reduce((total, box) => total + Number(box.value), 0);
  setScore(ticked.length ? Number(sum.toFixed(6)) : null, rubricBoxes().map((box) => box.checked));
}

function scoreFromField() {
  const isValid = $("score").value !== "" && $("score").validity.valid;
  changeMark({ score: isValid ? $("score").valueAsNumber : null });
}

function csvCell(value) {
  // A spreadsheet would run text that starts like a formula. The import drops the apostrophe.
  const text = String(value).replace(/^(?=\s*[=+\-@])/, "'");
  return `"${text.replaceAll('"', '""')}"`;
}

function saveFile() {
  const rows = [columns];
  for (const { id, piles } of questions) {
    for (const each of piles.filter(isMarked)) {
      const { score, comment } = markOf(each);
      for (const [student, work] of each.members) rows.push([student, id, score, comment, work]);
    }
  }
  const text = rows.map((row) => row.map(csvCell).join(",")).join("\r\n");
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob(["\ufeff", text, "\r\n"], { type: "text/csv" }));
  const time = new Date().toISOString().slice(0, 19).replace(/\D/g, "");
  link.download = `${assignment}-marks-${time}.csv`; // so that two markers' files differ in name
  link.click();
  hasUnsavedMarks = false;
}

// ---- Showing

function fill(element, template) {
  element.replaceChildren($(template).content.cloneNode(true));
}

function button(text, onclick, title = "") {
  return Object.assign(document.createElement("button"), { textContent: text, onclick, title });
}

function showQuestion() {
  for (const part of ["prompt", "rubric", "guide"]) fill($(part), `${part}-${question.id}`);
  $("score").max = question.points;
  $("out-of").textContent = `of ${question.points}`;
  $("strip").replaceChildren(
    ...question.piles.map((each, at) => button("", () => goTo(each), `Answer ${at + 1}`)),
  );
}

function showPile() {
  const place = `Answer ${question.piles.indexOf(pile) + 1} of ${question.piles.length}`;
  const size = pile.members.length;
  $("position").textContent = size > 1 ? `${place}, marked once for ${size} students` : place;
  fill($("answer"), pile.template);
  showDocuments();
  $("reading").scrollTop = 0;
  $("accept").hidden = pile.proposed === null;
  $("accept").querySelector("span").textContent = pile.proposed;
  showEarlierComments();
  showMark();
  showProgress();
}

function showDocuments() {
  pdfAddresses.splice(0).forEach((address) => URL.revokeObjectURL(address));
  for (const place of $("answer").querySelectorAll("[data-document]")) {
    fill(place, `document-${place.dataset.document}`);
    const link = place.querySelector("a.pdf");
    if (!link || !navigator.pdfViewerEnabled) continue;
    const bytes = Uint8Array.from(atob(link.href.split(",")[1]), (c) => c.charCodeAt(0));
    const src = URL.createObjectURL(new Blob([bytes], { type: "application/pdf" }));
    pdfAddresses.push(src);
    place.append(Object.assign(document.createElement("iframe"), { src, title: "PDF" }));
  }
}

function showEarlierComments() {
  const comments = new Set(question.piles.map((each) => markOf(each).comment).filter(Boolean));
  const reuse = (comment) => {
    changeMark({ comment });
    showMark();
  };
  $("earlier-comments").replaceChildren(
    ...[...comments].slice(-5).map((comment) => button(comment, () => reuse(comment), comment)),
  );
}

function showMark() {
  const { score, ticks, comment } = markOf(pile);
  $("score").value = score ?? "";
  $("comment").value = comment;
  rubricBoxes().forEach((box, at) => (box.checked = Boolean(ticks[at])));
}

function showProgress() {
  $("progress").textContent = `${countMarked(allPiles)} of ${allPiles.length} marked`;
  const held = heldWithThis();
  $("accept-all").hidden = held.every((each) => each === pile);
  $("accept-all").querySelector("span").textContent = held.length;
  questions.forEach((each, at) => {
    const tab = $("questions").children[at];
    tab.lastChild.textContent = `${countMarked(each.piles)}/${each.piles.length}`;
    tab.classList.toggle("marked", each.piles.every(isMarked));
    tab.ariaCurrent = each === question;
  });
  question.piles.forEach((each, at) => {
    const square = $("strip").children[at];
    square.classList.toggle("marked", isMarked(each));
    square.ariaCurrent = each === pile;
  });
}

// ---- Moving

const questionOf = (target) => questions.find((each) => each.piles.includes(target));
const firstUnmarked = (piles) => piles.find((each) => !isMarked(each));

function goTo(target) {
  if (!target || !$("score").reportValidity()) return;
  document.activeElement.blur();
  pile = target;
  if (questionOf(pile) !== question) {
    question = questionOf(pile);
    showQuestion();
  }
  showPile();
  withStorage((storage) => storage.setItem(`place ${allPiles[0].key}`, pile.key));
}

const step = (by) => goTo(allPiles[allPiles.indexOf(pile) + by]);

function goToUnmarked() {
  const after = allPiles.slice(allPiles.indexOf(pile) + 1);
  goTo(firstUnmarked(after) ?? firstUnmarked(allPiles));
}

// ---- Keys and clicks

const KEYS = {
  a: "accept", e: "accept-all", f: "full", 0: "zero", x: "clear", n: "names", u: "unmarked",
  enter: "next", arrowright: "next", arrowleft: "previous",
};

function onKey(event) {
  const key = event.key.toLowerCase();
  const hasModifier = event.ctrlKey || event.metaKey || event.altKey;
  const isTyping = event.target === $("comment") || event.target === $("score");
  const isTabbedTo = event.target.matches("button, a, summary");
  if (hasModifier && key === "s") saveFile();
  else if (key === "enter" && (hasModifier || event.target === $("score"))) step(1);
  else if (key === "escape") event.target.blur();
  else if (hasModifier || isTyping || (key === "enter" && isTabbedTo)) return;
  else if (key === "c") $("comment").focus();
  else if (key === "s") $("score").select();
  else if (/^\d$/.test(key) && !rubricBoxes().length) return $("score").select(); // types it
  else if (/^[1-9]$/.test(key)) rubricBoxes()[key - 1]?.click();
  else if (key in KEYS) $(KEYS[key]).click();
  else return;
  event.preventDefault();
}

$("accept").onclick = () => pile.proposed !== null && setScore(pile.proposed);
$("accept-all").onclick = acceptAllHeld;
$("full").onclick = () => setScore(question.points, rubricBoxes().map(() => true));
$("zero").onclick = () => setScore(0);
$("clear").onclick = () => setScore(null);
$("previous").onclick = () => step(-1);
$("next").onclick = () => step(1);
$("unmarked").onclick = goToUnmarked;
$("save").onclick = saveFile;
$("rubric").onchange = scoreFromRubric;
$("score").oninput = scoreFromField;
$("comment").oninput = () => changeMark({ comment: $("comment").value });
addEventListener("keydown", onKey);
// After a click with the mouse, Enter should move on, not press the same button again.
addEventListener("click", (event) => event.detail && event.target.closest("button, summary")?.blur());
addEventListener("storage", () => {
  loadMarks();
  showMark();
  showProgress();
});
addEventListener("beforeunload", (event) => {
  if (hasUnsavedMarks && !canStore) event.preventDefault();
});

for (const each of questions) {
  const tab = button(each.id, () => goTo(firstUnmarked(each.piles) ?? each.piles[0]));
  tab.append(document.createElement("small"));
  $("questions").append(tab);
}
loadMarks();
showQuestion();
const lastPlace = withStorage((storage) => storage.getItem(`place ${allPiles[0].key}`));
goTo(allPiles.find((each) => each.key === lastPlace) ?? pile);

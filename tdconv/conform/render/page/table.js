
// Rows are drawn a batch at a time as the reader scrolls, so thousands of ops cost nothing.
const BATCH = 100;
const URGENCY = ["fail", "upstream-fault", "unsupported", "untested"];
const FILTERS = ["search", "dialect", "check", "verdict"];

const form = document.getElementById("filters");
const body = document.querySelector("#ops tbody");
const more = document.getElementById("more");
let matches = [], drawn = 0;

function urgentCheck(op) {
  const withVerdict = (verdict) => data.checks.find((check) => op.checks[check] === verdict);
  return URGENCY.map(withVerdict).find(Boolean);
}

// The check that the filters ask about, or else the one that most needs a look.
function focusedCheck(op) {
  const { check, verdict } = form.elements;
  const chosen = verdict.value !== "pass" && data.checks.find((c) => op.checks[c] === verdict.value);
  return check.value || chosen || urgentCheck(op) || "print";
}

function reasons(op, check) {
  const { reason, findings = [] } = op.details[check];
  return [reason, ...findings.map((finding) => finding.reason)].filter(Boolean).map(text);
}

function products({ lowering = {} }) {
  const kinds = ["intrinsics", "inline_assembly", "machine_instructions", "llvm_instructions"];
  return kinds.flatMap((kind) => lowering[kind] ?? []).map(text);
}

function searchText(op) {
  const why = data.checks.flatMap((check) => reasons(op, check));
  return [op.name, ...why, ...products(op)].join("\n").toLowerCase();
}

function opRow(op) {
  const button = element("button", { ariaExpanded: false }, op.name);
  const cells = data.checks.map((check) => {
    const verdict = op.checks[check];
    const title = [`${check}: ${spelled(verdict)}`, reasons(op, check)[0]].join("\n").trim();
    return element("td", { className: `verdict ${verdict}`, title }, mark(verdict));
  });
  const note = element("td", { className: "note" }, reasons(op, focusedCheck(op))[0] ?? products(op)[0]);
  const row = element("tr", { className: "op" }, element("th", { scope: "row" }, button), ...cells, note);
  row.onclick = (event) => {
    const clicked = data.checks[cells.indexOf(event.target.closest("td"))];
    const wasOpen = button.ariaExpanded === "true";
    if (wasOpen) row.nextElementSibling.remove();
    button.ariaExpanded = !wasOpen || Boolean(clicked);
    if (!wasOpen || clicked) row.after(evidenceRow(op, clicked ?? focusedCheck(op)));
  };
  return row;
}

function drawMore() {
  body.append(...matches.slice(drawn, drawn + BATCH).map(opRow));
  drawn += BATCH;
  more.hidden = drawn >= matches.length;
}

function filter() {
  const [search, dialect, check, verdict] = FILTERS.map((name) => form.elements[name].value);
  const words = search.toLowerCase().split(/\s+/).filter(Boolean);
  const checks = check ? [check] : data.checks;
  const found = data.ops.filter((op) =>
    (!dialect || op.dialect === dialect)
    && (!verdict || checks.some((name) => op.checks[name] === verdict))
    && words.every((word) => (op.searchText ??= searchText(op)).includes(word)));
  const fails = (op) => Object.values(op.checks).includes("fail");
  matches = [...found.filter(fails), ...found.filter((op) => !fails(op))];
  const [shown, all] = [matches, data.ops].map((ops) => ops.length.toLocaleString("en"));
  document.getElementById("count").value = `${shown} of ${all} ops`;
  document.getElementById("none").hidden = matches.length > 0;
  body.replaceChildren();
  drawn = 0;
  drawMore();
  if (matches.length === 1) body.firstChild.click();
}

// The filters live in the address, so that a view can be linked to.
function filterAndRemember() {
  const chosen = [...new FormData(form)].filter(([, value]) => value);
  history.replaceState(null, "", `#${new URLSearchParams(chosen)}`);
  filter();
}

function setFilters(values) {
  for (const name of FILTERS) form.elements[name].value = values[name] ?? "";
}

function filterByAddress() {
  setFilters(Object.fromEntries(new URLSearchParams(location.hash.slice(1))));
  filter();
}

document.getElementById("charts").onclick = ({ target }) => {
  if (target.tagName !== "BUTTON") return;
  setFilters({ ...target.closest("figure").dataset, ...target.parentNode.dataset, ...target.dataset });
  filterAndRemember();
};
document.onkeydown = (event) => {
  if (event.key !== "/" || event.target === form.elements.search) return;
  event.preventDefault();
  form.elements.search.focus();
};
for (const control of form.querySelectorAll("select, fieldset")) control.onchange = filterAndRemember;
form.elements.search.oninput = filterAndRemember;
form.onsubmit = (event) => event.preventDefault();
more.onclick = drawMore;
window.onhashchange = filterByAddress;
new IntersectionObserver((seen) => seen.at(-1).isIntersecting && drawMore(), { rootMargin: "400px" }).observe(more);
filterByAddress();

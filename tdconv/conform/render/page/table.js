
// Rows are drawn a batch at a time as the reader scrolls, so thousands of ops cost nothing.
const BATCH = 100;
const URGENCY = ["fail", "upstream-fault", "unsupported", "untested"];
const FILTERS = ["search", "dialect", "check", "verdict"];

const form = document.getElementById("filters");
const body = document.querySelector("#ops tbody");
const more = document.getElementById("more");
let matches = [], drawn = 0;
// The op whose evidence is shown, and the check that is chosen there.
let opened = {};

function urgentCheck(op) {
  const withVerdict = (verdict) => data.checks.find((check) => op.checks[check] === verdict);
  return URGENCY.map(withVerdict).find(Boolean);
}

// The check that the filters ask about, or else the one that most needs a look.
function focusedCheck(op) {
  const { check, verdict } = form.elements;
  const chosen = verdict.value !== "pass" && data.checks.find((c) => op.checks[c] === verdict.value);
  return check.value || chosen || urgentCheck(op) || (op.lowering ? "lower" : "print");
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
  const why = data.checks.flatMap((check) => {
    const { misses = [], waived = [] } = op.details[check];
    return [...reasons(op, check), ...misses.map((miss) => text(miss.reason)), ...waived.map(text)];
  });
  const level = op.verification ? `verification:${op.verification}` : "";
  return [op.name, level, ...why, ...products(op), ...op.lowering?.chips ?? []].join("\n").toLowerCase();
}

// Of a line that was pasted from LLVM IR, only the name that it calls is looked for.
function searchWords(search) {
  const called = search.match(/(?<=@)[\w.$]+/g);
  return (called ?? search.split(/\s+/)).filter(Boolean).map((word) => word.toLowerCase());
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
    expand(opened.op === op && !clicked ? {} : { op, tab: clicked ?? focusedCheck(op) });
    remember("pushState");
    row.scrollIntoView({ block: "nearest" });
  };
  return op.row = row;
}

function expand(next) {
  body.querySelector(".evidence")?.remove();
  for (const button of body.querySelectorAll("[aria-expanded=true]")) button.ariaExpanded = false;
  opened = next;
  if (!next.op) return;
  while (drawn <= matches.indexOf(next.op)) drawMore();
  next.op.row.querySelector("button").ariaExpanded = true;
  next.op.row.after(evidenceRow(next.op, next.tab, (tab) => {
    opened.tab = tab;
    remember("pushState");
  }));
}

function drawMore() {
  body.append(...matches.slice(drawn, drawn + BATCH).map(opRow));
  drawn += BATCH;
  more.hidden = drawn >= matches.length;
}

function filter() {
  const [search, dialect, check, verdict] = FILTERS.map((name) => form.elements[name].value);
  const words = searchWords(search);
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
  expand(matches.length === 1 ? { op: matches[0], tab: focusedCheck(matches[0]) } : {});
}

// The filters, the open op and its tab live in the address, so that links, reload and Back work.
function remember(how) {
  const view = [...new FormData(form), ["op", opened.op?.name], ["tab", opened.tab]];
  const address = `#${new URLSearchParams(view.filter(([, value]) => value))}`;
  if (address !== (location.hash || "#")) history[how](null, "", address);
}

function setFilters(values) {
  form.reset();
  for (const name of FILTERS.filter((each) => values[each])) {
    const control = form.elements[name];
    control.value = values[name];
    if (control.selectedIndex < 0) control.selectedIndex = 0;
  }
  filter();
}

function showAddress() {
  const values = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  const op = data.ops.find((each) => each.name === values.op);
  setFilters(values);
  if (!op) return;
  if (!matches.includes(op)) setFilters({});
  expand({ op, tab: data.checks.includes(values.tab) ? values.tab : focusedCheck(op) });
  op.row.scrollIntoView();
}

function chooseFilters(values) {
  setFilters(values);
  remember("pushState");
  form.scrollIntoView();
}

document.getElementById("charts").onclick = ({ target }) => {
  if (target.tagName !== "BUTTON") return;
  chooseFilters({ ...target.closest("figure").dataset, ...target.parentNode.dataset, ...target.dataset });
};
document.querySelector("#none button").onclick = () => chooseFilters({});
document.onkeydown = (event) => {
  if (event.key !== "/" || event.target === form.elements.search) return;
  event.preventDefault();
  form.elements.search.focus();
};
for (const control of form.querySelectorAll("select, fieldset")) {
  control.onchange = () => (filter(), remember("pushState"));
}
form.elements.search.oninput = () => (filter(), remember("replaceState"));
form.onsubmit = (event) => event.preventDefault();
more.onclick = drawMore;
window.onpopstate = showAddress;
new IntersectionObserver((seen) => seen.at(-1).isIntersecting && drawMore(), { rootMargin: "400px" }).observe(more);
history.scrollRestoration = "manual";
showAddress();

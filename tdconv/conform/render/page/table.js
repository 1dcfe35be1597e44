
// Rows are drawn a batch at a time as the reader scrolls, so thousands of ops cost nothing.
const BATCH = 100;
const URGENCY = ["fail", "upstream-fault", "unsupported", "untested"];
const FILTERS = ["search", "dialect", "check", "only", "verdict"];

const form = document.getElementById("filters");
const body = document.querySelector("#ops tbody");
const more = document.getElementById("more");
const earlier = document.getElementById("earlier");
// The matches from `skipped` up to `drawn` have rows.
let matches = [], skipped = 0, drawn = 0;
// The op whose evidence is shown, with the tab and the case that are chosen there.
let opened = {};
// Settles once that evidence is on the page.
let expanding;

// The tab that the filters ask about, or else the one that most needs a look, and what to say of it.
function pointOf(op) {
  const { check, verdict, only } = form.elements;
  const withVerdict = (wanted) => data.checks.find((each) => op.checks[each] === wanted);
  const [topicTab, topicNote] = op.topics[only.value || "worse"] ?? [];
  const asked = check.value || op.hit.tab || (verdict.value !== "pass" && withVerdict(verdict.value));
  const tab = asked || topicTab || URGENCY.map(withVerdict).find(Boolean) || (op.checks.lower === "pass" ? "lower" : "print");
  const reason = op.checks[tab] !== "pass" && op.reasons[tab]?.[0];
  return { tab, note: op.hit.note || (tab === topicTab && topicNote) || reason || op.becomes };
}

function opRow(op) {
  const button = element("button", { ariaExpanded: false }, op.name);
  const cells = data.checks.map((check) => {
    const sign = mark(op, check);
    const title = [`${check}: ${sign.ariaLabel}`, op.reasons[check]?.[0]].join("\n").trim();
    return element("td", { className: `verdict ${verdictClass(op, check)}`, title }, sign);
  });
  const note = element("td", { className: "note" }, element("span", {}, pointOf(op).note));
  const row = element("tr", { className: "op" }, element("th", { scope: "row" }, button), ...cells, note);
  row.onclick = (event) => navigate(() => {
    const tab = data.checks[cells.indexOf(event.target.closest("td"))];
    const before = row.getBoundingClientRect().top;
    expand(opened.op !== op ? { op, tab } : tab ? { ...opened, tab } : {});
    // Evidence that closes above the row must not take the row from under the pointer.
    scrollBy(0, row.getBoundingClientRect().top - before);
  });
  return op.row = row;
}

function expand(next) {
  body.querySelector(".evidence")?.remove();
  for (const button of body.querySelectorAll("[aria-expanded=true]")) button.ariaExpanded = false;
  opened = next;
  const { op } = next;
  body.ariaBusy = Boolean(op);
  if (!op) return;
  if (!data.checks.includes(next.tab)) next.tab = pointOf(op).tab;
  drawUpTo(matches.indexOf(op) + 1);
  op.row.querySelector("button").ariaExpanded = true;
  expanding = unpack(op.packed).then((evidence) => {
    if (opened !== next) return;
    op.row.after(evidenceRow(op, evidence));
    body.ariaBusy = false;
    revealCase();
  });
}

function drawUpTo(count) {
  while (drawn < Math.min(count, matches.length)) {
    body.append(...matches.slice(drawn, drawn += BATCH).map(opRow));
  }
  more.hidden = drawn >= matches.length;
  earlier.hidden = !skipped;
  earlier.textContent = `Show more of the ${counted(skipped, "op")} before these`;
}

// Starts the list at the batch of one match, so that a link far into it need not draw all before.
function drawFrom(index) {
  body.replaceChildren();
  skipped = drawn = Math.max(0, index - index % BATCH);
  drawUpTo(drawn + 1);
}

function filter() {
  const [search, dialect, check, only, verdict] = FILTERS.map((name) => form.elements[name].value);
  const words = searchWords(search);
  const checks = check ? [check] : data.checks;
  matches = data.ops.filter((op) =>
    (!dialect || op.dialect === dialect)
    && (!only || op.topics[only])
    && (!verdict || checks.some((name) => op.checks[name] === verdict))
    && (op.hit = findWords(op, words)));
  const rank = (op) => op.hit.isLoose ? 3 : op.worse.length ? 0 : Object.values(op.checks).includes("fail") ? 1 : 2;
  matches.sort((a, b) => rank(a) - rank(b));
  document.getElementById("count").value = `${matches.length.toLocaleString("en")} of ${counted(data.ops.length, "op")}`;
  document.getElementById("none").hidden = matches.length > 0;
  drawFrom(0);
  expand(matches.length === 1 ? { op: matches[0] } : {});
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

earlier.onclick = () => {
  body.prepend(...matches.slice(skipped - BATCH, skipped).map(opRow));
  skipped -= BATCH;
  drawUpTo(drawn);
};
more.onclick = () => drawUpTo(drawn + 1);
new IntersectionObserver((seen, observer) => {
  if (!seen.at(-1).isIntersecting) return;
  more.onclick();
  // An observer reports only changes, and a fast reader is at the new end before the next frame.
  observer.unobserve(more);
  observer.observe(more);
}, { rootMargin: "400px" }).observe(more);
new ResizeObserver(() => form.parentNode.style.setProperty("--filters-height", `${form.offsetHeight}px`)).observe(form);

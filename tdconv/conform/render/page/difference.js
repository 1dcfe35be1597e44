"use strict";

// Past this many pairs of tokens, all between the first and the last difference is marked.
const MAX_PAIRS = 4e6;

function tokens(text) {
  return text.match(/[\p{L}\p{N}_]+|[^]/gu) ?? [];
}

// Two texts as runs of [left, right], where a run is common if both are equal.
function align(leftText, rightText) {
  const a = tokens(leftText), b = tokens(rightText);
  const shortest = Math.min(a.length, b.length);
  let head = 0, tail = 0;
  while (head < shortest && a[head] === b[head]) head++;
  while (tail < shortest - head && a.at(-1 - tail) === b.at(-1 - tail)) tail++;
  const start = a.slice(0, head).join(""), end = a.slice(a.length - tail).join("");
  const middle = alignTokens(a.slice(head, a.length - tail), b.slice(head, b.length - tail));
  return [[start, start], ...middle, [end, end]];
}

// Marks in texts that share next to nothing, such as an op and an error, would be noise.
function alignIfRelated(leftText, rightText) {
  const runs = align(leftText, rightText);
  const shared = runs.reduce((sum, [a, b]) => sum + (a === b ? a.length : 0), 0);
  return shared > 0.25 * Math.min(leftText.length, rightText.length) && runs;
}

function alignTokens(a, b) {
  if (a.length * b.length > MAX_PAIRS) return [[a.join(""), b.join("")]];
  // common[i][j] is the length of the longest common subsequence from a[i] and b[j] on.
  const common = Array.from({ length: a.length + 1 }, () => new Uint16Array(b.length + 1));
  for (let i = a.length - 1; i >= 0; i--) {
    for (let j = b.length - 1; j >= 0; j--) {
      common[i][j] = a[i] === b[j]
        ? common[i + 1][j + 1] + 1
        : Math.max(common[i + 1][j], common[i][j + 1]);
    }
  }
  const runs = [];
  let i = 0, j = 0, wasSame = null;
  while (i < a.length || j < b.length) {
    const same = a[i] === b[j];
    if (same !== wasSame) runs.push(["", ""]);
    wasSame = same;
    const left = j === b.length || (i < a.length && common[i + 1][j] >= common[i][j + 1]);
    if (same || left) runs.at(-1)[0] += a[i++];
    if (same || !left) runs.at(-1)[1] += b[j++];
  }
  return runs;
}

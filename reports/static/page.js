"use strict";
// The page is complete without this script, which only reveals controls and makes them work.

const all = (selector, root = document) => [...root.querySelectorAll(selector)];

function makeSortable(table) {
  const body = table.tBodies[0];
  const headers = [...table.tHead.rows[0].cells];
  const collator = new Intl.Collator("en", { numeric: true });
  for (const header of headers) {
    const key = (row) => {
      const cell = row.cells[header.cellIndex];
      return cell.dataset.key ?? cell.textContent;
    };
    const compare = header.classList.contains("number") ? (a, b) => a - b : collator.compare;
    const button = document.createElement("button");
    button.type = "button";
    button.append(...header.childNodes);
    header.append(button);
    button.addEventListener("click", () => {
      const sign = header.getAttribute("aria-sort") === "ascending" ? -1 : 1;
      for (const other of headers) other.removeAttribute("aria-sort");
      header.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
      const rows = [...body.rows].map((row) => [key(row), row]);
      // Empty cells go last, either way.
      rows.sort(([a], [b]) => (a === "") - (b === "") || sign * compare(a, b));
      body.append(...rows.map(([, row]) => row));
    });
  }
}

// These letters do not come apart into a plain letter and an accent.
const PLAIN = { ø: "o", ł: "l", đ: "d", ð: "d", ı: "i", ß: "ss", æ: "ae", œ: "oe", þ: "th" };

function folded(text) {
  const bare = text.normalize("NFKD").toLowerCase().replace(/[\u0300-\u036f]/g, "");
  return bare.replace(/[^ -~]/g, (letter) => PLAIN[letter] ?? letter);
}

function makeFilter(controls) {
  const [search, verdict, count] = all("input, select, output", controls);
  const rows = all("tbody tr", controls.parentElement);
  const update = () => {
    const words = folded(search.value).split(/\s+/);
    for (const row of rows) {
      const name = row.dataset.path ?? row.cells[0].textContent;
      const text = folded(`${name}\n${row.lastElementChild.textContent}`);
      const otherVerdict = verdict.value !== "" && verdict.value !== row.dataset.verdict;
      row.hidden = otherVerdict || !words.every((word) => text.includes(word));
    }
    count.value = `${rows.filter((row) => !row.hidden).length} of ${rows.length} shown`;
  };
  controls.addEventListener("input", update);
  // After Back, a browser fills the controls in again and sends no input event.
  for (const event of ["pageshow", "popstate"]) addEventListener(event, () => setTimeout(update));
  controls.hidden = false;
  update();
}

function makeScrollHint(box) {
  const hint = document.createElement("p");
  hint.className = "sideways";
  hint.textContent = "Scroll sideways for more columns ↔";
  hint.hidden = true;
  box.before(hint);
  new ResizeObserver(() => (hint.hidden = box.scrollWidth <= box.clientWidth)).observe(box);
}

function makeStepper(controls) {
  const picture = controls.parentElement;
  const [slider, count] = all("input, output", controls);
  const last = Number(slider.max);
  const show = (step) => {
    slider.value = step;
    count.value = `Step ${step} of ${last}`;
    for (const box of all("[data-step]", picture)) {
      const appears = Math.min(Number(box.dataset.step), last);
      box.classList.toggle("later", appears > step);
      box.classList.toggle("current", appears === step);
    }
    for (const now of all(".now", picture)) {
      const text = all("ol li", now.parentElement)[step - 1]?.textContent;
      now.textContent = text ?? (step === 0 ? "Before the first step." : "No more steps.");
      now.hidden = false;
    }
  };
  slider.addEventListener("input", () => show(slider.valueAsNumber));
  for (const button of all("button", controls)) {
    // A picture may open at its last step, so Next has to wrap round to the start.
    const move = Number(button.dataset.move) + last + 1;
    button.addEventListener("click", () => show((slider.valueAsNumber + move) % (last + 1)));
  }
  count.value = `${last} step${last === 1 ? "" : "s"}`;
  if (controls.dataset.parting) show(Number(controls.dataset.parting));
  controls.hidden = false;
}

function textToCopy(button) {
  if (button.dataset.copy !== "input") {
    return button.closest(".replay").querySelector("code").textContent;
  }
  // From the download link, since the listing is cut and has signs in place of blanks.
  const binary = atob(button.parentElement.querySelector("a").href.split(",")[1]);
  const bytes = Uint8Array.from(binary, (character) => character.charCodeAt(0));
  return new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes);
}

function makeCopier(button) {
  button.hidden = false;
  button.setAttribute("aria-live", "polite");
  button.addEventListener("click", async () => {
    try {
      await navigator.clipboard.writeText(textToCopy(button));
      button.textContent = "Copied";
    } catch {
      button.textContent = "The browser refused";
    }
    setTimeout(() => (button.textContent = "Copy"), 2000);
  });
}

function reveal(hash) {
  const target = document.getElementById(hash.slice(1));
  const section = target?.closest("details");
  if (section && !section.open) {
    section.open = true;
    target.scrollIntoView();
  }
}

all("table.sortable").forEach(makeSortable);
all(".filters").forEach(makeFilter);
all(".scroll").forEach(makeScrollHint);
all(".stepper").forEach(makeStepper);
all("[data-copy]").forEach(makeCopier);
// A click too, since following the current link again changes no hash.
addEventListener("click", (event) => reveal(event.target.closest("a")?.hash ?? ""));
addEventListener("hashchange", () => reveal(location.hash));
reveal(location.hash);

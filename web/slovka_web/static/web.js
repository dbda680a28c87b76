// Every page is plain links and forms. This adds dropping, keys and live progress.
"use strict";

const one = (selector) => document.querySelector(selector);

// A second press would land on the row that was just decided, so a leaving page takes none.
let isLeaving = false;
addEventListener("submit", (event) => {
  if (isLeaving) return event.preventDefault();
  isLeaving = true;
  one("#busy").hidden = false;
});
addEventListener("pageshow", () => {
  isLeaving = false;
  one("#busy").hidden = true;
});

for (const form of document.querySelectorAll("[data-send-on-change]")) {
  form.addEventListener("change", () => form.requestSubmit());
}

function takeFiles(input) {
  const zone = input.closest(".drop");
  const send = () => {
    const { limit, tooLarge, several } = input.dataset;
    const fault = input.files.length > 1 ? several : input.files[0]?.size > limit ? tooLarge : "";
    input.setCustomValidity(fault);
    if (input.files.length) input.form.requestSubmit();
  };
  input.addEventListener("change", send);
  // The whole page takes the file: a near miss would make the browser leave to show it.
  addEventListener("dragover", (event) => {
    event.preventDefault();
    zone.classList.add("over");
  });
  addEventListener("dragleave", () => zone.classList.remove("over"));
  addEventListener("drop", (event) => {
    event.preventDefault();
    zone.classList.remove("over");
    if (!event.dataTransfer.files.length) return;
    input.files = event.dataTransfer.files;
    send();
  });
}

function pressByKey(event) {
  if (event.target.matches("input, textarea, select")) {
    if (event.key === "Escape") event.target.blur();
    return;
  }
  if (event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
  if (/^[0-9]$/.test(event.key)) return one("input[data-key]")?.focus(); // and the digit goes there
  const control = [...document.querySelectorAll("[data-key]")].find(
    ({ dataset }) => dataset.key.toLowerCase() === event.key.toLowerCase(),
  );
  if (!control || isLeaving) return;
  event.preventDefault();
  if (control.matches("input")) control.focus();
  else control.click();
}

async function followProgress() {
  try {
    const page = await (await fetch(location.href)).text();
    const fresh = new DOMParser().parseFromString(page, "text/html").querySelector("#progress");
    if (isLeaving) return;
    if (!fresh) return location.reload();
    // Replacing it unchanged would restart its animation.
    if (!fresh.isEqualNode(one("#progress"))) one("#progress").replaceWith(fresh);
    one("#offline").hidden = true;
  } catch {
    one("#offline").hidden = false;
  }
  setTimeout(followProgress, 1000);
}

if (one(".drop input")) takeFiles(one(".drop input"));
if (one("[data-key]")) addEventListener("keydown", pressByKey);
if (one("#progress")) setTimeout(followProgress, 1000);

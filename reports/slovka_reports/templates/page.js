"use strict";
// Search, filters and paging. Without this script the page shows every item that it holds.
const STEP = 100;
const toolbar = document.querySelector(".toolbar");
const fold = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
const listings = [...document.querySelectorAll(".listing")].map((section) => ({
  section,
  button: section.querySelector(":scope > button"),
  items: [...section.querySelectorAll(".item")].map((element) => ({ element, text: null })),
  limit: Number(section.dataset.first),
}));

function fill(element, count) {
  const written = count.toLocaleString(document.documentElement.lang);
  element.textContent = element.dataset.template.replace("#", written);
}

function currentFilter() {
  if (!toolbar) return null;
  const words = fold(toolbar.querySelector("input").value).split(/\s+/).filter(Boolean);
  const chosen = [...toolbar.querySelectorAll("select")].filter((select) => select.value);
  if (!words.length && !chosen.length) return null;
  return (item) =>
    chosen.every((select) => item.element.dataset[select.name] === select.value) &&
    words.every((word) => (item.text ??= fold(item.element.textContent)).includes(word));
}

function refresh() {
  const filter = currentFilter();
  let total = 0;
  for (const { section, button, items, limit } of listings) {
    let found = 0;
    for (const item of items) {
      item.element.hidden = filter !== null && !filter(item);
      found += item.element.hidden ? 0 : 1;
      item.element.classList.toggle("later", found > limit);
    }
    section.hidden = found === 0;
    button.hidden = found <= limit;
    fill(button, found - limit);
    total += found;
  }
  document.body.classList.toggle("filtering", filter !== null);
  if (toolbar) fill(toolbar.querySelector("output"), total);
}

for (const listing of listings) {
  listing.button.addEventListener("click", () => {
    listing.limit += STEP;
    refresh();
  });
}
if (toolbar) {
  toolbar.hidden = false;
  toolbar.addEventListener("input", refresh);
  toolbar.addEventListener("change", refresh);
}
refresh();
document.body.classList.add("ready");

"use strict";
// Search, filters, sorting and paging. Without this script the page shows every item that it holds.
const STEP = 100;
const language = document.documentElement.lang;
const toolbar = document.querySelector(".toolbar");
const controls = [...(toolbar?.querySelectorAll("input, select") ?? [])];
const widen = document.getElementById("widen");
const fold = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().trim();
const byId = new Intl.Collator(language, { numeric: true }).compare;
const ORDERS = {
  "": () => 0,
  position: (a, b) => a.position - b.position,
  id: (a, b) => byId(a.id, b.id),
  confidence: (a, b) => (b.confidence ?? -1) - (a.confidence ?? -1),
};
const listings = [...document.querySelectorAll(".listing")].map((section) => ({
  section,
  button: section.querySelector(":scope > button"),
  counters: [
    section.querySelector(".count"),
    ...document.querySelectorAll(`.tile[href="#${section.id}"] strong`),
  ].map((element) => ({ element, whole: element.textContent })),
  items: [...section.querySelectorAll(".item")].map((element, rank) => ({
    element,
    rank,
    id: fold(element.dataset.id),
    text: null,
  })),
  limit: Number(section.dataset.first),
  order: "",
}));
let searchesTexts = false; // even though the query is some item's id

function fill(element, count, template = element.dataset.template ?? "#") {
  element.textContent = template.replace("#", count.toLocaleString(language));
}

function currentFilter() {
  const query = fold(document.getElementById("search")?.value ?? "");
  const chosen = controls.filter((control) => control.name && control.value);
  if (!query && !chosen.length) return null;
  const isChosen = (item) => chosen.every(({ name, value }) => item.element.dataset[name] === value);
  const hasId = (item) => item.id === query || `id ${item.id}` === query;
  if (query && !searchesTexts && listings.some(({ items }) => items.some(hasId))) {
    return { isById: true, keeps: (item) => isChosen(item) && hasId(item) };
  }
  const words = query.split(/\s+/);
  const hasWords = (item) =>
    words.every((word) => (item.text ??= fold(item.element.textContent)).includes(word));
  return { isById: false, keeps: (item) => isChosen(item) && (hasId(item) || hasWords(item)) };
}

function sort(listing, order) {
  if (listing.order === order) return;
  listing.order = order;
  listing.items.sort((a, b) => ORDERS[order](a.element.dataset, b.element.dataset) || a.rank - b.rank);
  listing.button.before(...listing.items.map((item) => item.element));
}

function show({ section, button, counters, items, limit }, filter) {
  let found = 0;
  for (const item of items) {
    item.element.hidden = filter !== null && !filter.keeps(item);
    found += item.element.hidden ? 0 : 1;
    item.element.classList.toggle("later", found > limit);
  }
  section.hidden = found === 0;
  button.hidden = found <= limit;
  fill(button, found - limit);
  for (const { element, whole } of counters) {
    if (filter) fill(element, found);
    else element.textContent = whole;
  }
  return found;
}

function refresh() {
  const filter = currentFilter();
  let total = 0;
  for (const listing of listings) {
    sort(listing, document.getElementById("order")?.value ?? "");
    total += show(listing, filter);
  }
  document.body.classList.toggle("filtering", filter !== null);
  if (!toolbar) return;
  const output = toolbar.querySelector("output");
  fill(output, total, filter?.isById ? output.dataset.byId : undefined);
  widen.hidden = !filter?.isById;
}

// A browser would refill the controls after this script has run, and tell no one. So it is asked
// not to, and the page keeps its state in the history entry.
function remember() {
  const values = controls.map((control) => control.value);
  history.replaceState({ values, searchesTexts, limits: listings.map(({ limit }) => limit) }, "");
}

function recall() {
  if (history.state) {
    const { values, limits } = history.state;
    controls.forEach((control, index) => {
      control.value = values[index] ?? "";
      if (control.selectedIndex === -1) control.value = ""; // the report was written anew
    });
    listings.forEach((listing, index) => (listing.limit = limits[index] ?? listing.limit));
    searchesTexts = history.state.searchesTexts;
  }
  refresh();
}

function on(target, event, change) {
  target?.addEventListener(event, () => {
    change();
    refresh();
    remember();
  });
}

for (const control of controls) control.setAttribute("autocomplete", "off");
for (const listing of listings) on(listing.button, "click", () => (listing.limit += STEP));
on(toolbar, "input", () => (searchesTexts = false));
on(toolbar, "change", () => {});
on(widen, "click", () => (searchesTexts = true));
addEventListener("hashchange", remember);
addEventListener("popstate", recall);
addEventListener("pageshow", recall);
document.getElementById("print")?.addEventListener("click", () => print());
for (const element of document.querySelectorAll(".toolbar, #print")) element.hidden = false;
recall();
document.body.classList.add("ready");

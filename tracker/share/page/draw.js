// Each part of the page, as elements. Text only ever goes in as text nodes, so a name cannot become markup.

export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.flat().filter(Boolean));
  return made;
}

// As in page.css. A wide screen is likely the whole table's.
export const isWide = () => matchMedia("(min-width: 60rem)").matches;

const styled = (tag, className, ...children) => element(tag, { className }, ...children);
const classes = (flags) => Object.keys(flags).filter((name) => flags[name]).join(" ");
const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);
const unseen = (text) => styled("span", "unseen", text);

function decoration(made) {
  made.setAttribute("aria-hidden", "true");
  return made;
}

export function headline(title, now, next, ownTurn) {
  const label = ownTurn === "now" ? "Your turn" : "Now";
  return [
    styled("h1", now ? "" : "alone", title),
    now && styled("p", classes({ acting: true, yours: ownTurn === "now" }), styled("small", "", label), " ", now),
    next && styled("p", "coming", styled("small", "", ownTurn === "next" ? "You are next" : "Next"), " ", next),
  ];
}

function hitPoints([now, most, temporary]) {
  const share = most > 0 ? Math.max(0, Math.min(1, now / most)) : 0;
  const level = share > 0.5 ? "well" : share > 0.25 ? "hurt" : "grave";
  const fill = element("i", {});
  fill.style.width = `${share * 100}%`;
  const extra = temporary ? styled("small", "", ` +${temporary}`, unseen(" temporary")) : "";
  const figures = [element("b", {}, String(now)), styled("small", "", `/${most}`), extra, unseen(" hit points")];
  return [styled("span", `hp ${level}`, figures), decoration(styled("span", `bar ${level}`, fill))];
}

export function order(rows, you) {
  if (!rows.length) return [styled("p", "faint", "Nobody is here yet.")];
  return [element("h2", {}, "Order"), element("ol", {}, rows.map((each) => row(each, you)))];
}

function row({ name, turn, party, gone, hp, marks }, you) {
  const told = marks.flatMap((mark, at) => [at ? ", " : "", styled("span", mark.tone, mark.text)]);
  const made = styled(
    "li",
    classes({ [turn]: turn, friend: party, foe: !party, gone }),
    decoration(styled("span", "pointer")),
    styled("span", "name", name, party && name === you && styled("small", "", " you")),
    turn && unseen(turn === "now" ? ", acting now, " : ", next, "),
    hp && hitPoints(hp),
    told.length > 0 && styled("span", "marks", told),
  );
  if (turn === "now") made.setAttribute("aria-current", "true");
  return made;
}

const ailments = (sheet) => sheet.ailments.map((line) => styled("p", line.tone, line.text));

export function ownSheet(sheet) {
  if (!sheet) return [];
  const top = styled("div", "top", element("h2", { tabIndex: -1 }, sheet.name), hitPoints(sheet.hp));
  return [top, styled("div", "ailments", sheet.ailments.length ? ailments(sheet) : styled("p", "faint", "No wounds."))];
}

export function party(sheets) {
  const cards = sheets.map((sheet) => styled("article", "ailments", element("h3", {}, sheet.name), ailments(sheet)));
  return cards.length ? [element("h2", {}, "Wounds"), element("div", {}, cards)] : [];
}

export function log(newestFirst) {
  const lines = newestFirst.map((line) => styled("li", line.tone, line.text));
  return lines.length ? [element("h2", {}, "Latest first"), element("ol", {}, lines)] : [];
}

// Nothing is sent by one tap: the player chooses, and then confirms. `send` returns what went wrong, if anything.
function confirming(label, fields, buttonText, send) {
  const button = element("button", { disabled: true }, buttonText(""));
  const problem = element("p", { className: "problem" });
  problem.setAttribute("role", "alert");
  const set = element("fieldset", {}, styled("legend", "unseen", label), fields, styled("div", "send", problem, button));
  const form = element("form", { noValidate: true }, set);
  const chosen = () => form.querySelector(":checked") ?? form.querySelector("[type=number]");
  form.addEventListener("input", ({ target }) => {
    for (const other of form.querySelectorAll("input")) {
      if (other === target) continue;
      if (other.type === "radio") other.checked = false;
      else other.value = "";
    }
    button.disabled = !chosen().value;
    button.textContent = buttonText(chosen().value, chosen().dataset.rolls);
    problem.textContent = "";
  });
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const input = chosen();
    set.disabled = true;
    problem.textContent = await send(input.dataset.rolls ? null : input.value);
    if (!problem.textContent) return;
    set.disabled = false;
    input.focus();
  });
  return form;
}

function option(value, disabled, className, ...content) {
  return styled("label", className, element("input", { type: "radio", name: "choice", value, disabled }), ...content);
}

export function picker(characters, you, claim) {
  if (!characters.length || (you && characters.every(({ taken }) => taken))) return [];
  const options = characters.map(({ name, taken }) =>
    option(name, taken, classes({ word: true, taken }), name, taken && styled("small", "", " on another phone")),
  );
  const buttonText = (name) => (name ? `I am ${name}` : "Choose one");
  const form = confirming("Your character", styled("div", "words", options), buttonText, claim);
  const anyTaken = characters.some(({ taken }) => taken);
  const hint = anyTaken && styled("p", "faint", "If yours is taken, ask the GM to free it.");
  return [element("details", { open: !isWide() }, element("summary", {}, "Pick your character"), form, hint)];
}

export function question(asked, answer) {
  if (!asked) return [];
  const whose = answer ? `${asked.who}, it is up to you` : `Waiting for ${asked.who}`;
  const title = element("h2", { id: "question-title", tabIndex: -1 }, styled("small", "", whose), " ", asked.text);
  if (!answer) return [title, asked.rows.length ? table(asked.rows) : words(asked.answers)];
  const picks = asked.kind === "pick";
  const fields = [
    picks ? styled("div", "entries", asked.rows.map(entryToPick)) : asked.rows.length > 0 && table(asked.rows),
    styled("div", "words", picks ? [] : ownAnswers(asked), asked.rollable && rollOption()),
  ];
  const buttonText = (value, rolls) => {
    if (rolls) return "Roll it";
    if (!value) return asked.answers.length ? "Choose one" : "Type your number";
    return picks ? `Take number ${value}` : `Confirm ${value}`;
  };
  return [title, confirming(asked.text, fields, buttonText, answer)];
}

const entry = ({ numbers, text, barred }) => [
  styled("span", "number", numbers),
  " ",
  styled("span", "text", element(barred ? "s" : "span", {}, text), barred && styled("small", "", ` ${barred}`)),
];
const entryClasses = (line) => classes({ entry: true, barred: line.barred });
const entryToPick = (line) => option(line.numbers, Boolean(line.barred), entryClasses(line), entry(line));
const table = (rows) => styled("ul", "entries", rows.map((line) => styled("li", entryClasses(line), entry(line))));
const words = (answers) => answers.length > 0 && styled("p", "faint", capitalised(answers.join(" or ")));

function ownAnswers({ answers, kind, expected }) {
  if (answers.length) return answers.map((answer) => option(answer, false, "word", capitalised(answer)));
  const input = element("input", { type: "number", placeholder: kind === "roll" ? expected : "" });
  if (kind === "roll" && !expected.startsWith("-")) input.inputMode = "numeric"; // That keypad has no minus.
  return styled("label", "word die", kind === "roll" ? "My roll" : "Number", input);
}

function rollOption() {
  const made = option("roll", false, "word", "Roll for me");
  made.firstChild.dataset.rolls = "yes";
  return made;
}

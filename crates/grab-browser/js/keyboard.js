// A real text field at the top of the page. A phone shows its keyboard only for such a field, and would cover one that
// is lower down.

/**
 * @param {string} text What the client's field holds.
 * @param {(kind: string, text: string) => void} tell Gets all of the text after each change, and then how typing ended.
 */
export function show(text, tell) {
  const form = /** @type {HTMLFormElement} */ (document.querySelector("#typing"));
  const field = /** @type {HTMLInputElement} */ (form.querySelector("input"));
  const ended = new AbortController();
  const { signal } = ended;
  form.addEventListener("input", () => tell("typed", field.value), { signal });
  form.addEventListener("reset", () => ended.abort(), { signal });
  form.addEventListener(
    "submit",
    (event) => {
      event.preventDefault();
      tell("entered", "");
    },
    { signal },
  );
  form.hidden = false;
  field.value = text;
  field.focus();
}

export function hide() {
  const form = /** @type {HTMLFormElement} */ (document.querySelector("#typing"));
  form.reset();
  form.hidden = true;
  document.querySelector("canvas")?.focus();
}

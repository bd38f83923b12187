import type { Completion, CompletionSource } from "@codemirror/autocomplete";

/** The part of JSON Schema that the definition's uses. */
export interface Schema {
  type?: string;
  description?: string;
  properties?: Record<string, Schema>;
  items?: Schema;
  anyOf?: Schema[];
  enum?: string[];
  examples?: string[];
  minimum?: number;
  maximum?: number;
  default?: unknown;
}

const TOKENS =
  /#.*|"""[^]*?(?:"""|$(?![^]))|"[^"\n]*"|'[^'\n]*'|^[ \t]*\[+[\w. ]+\]+[ \t]*(?=#|$)|[\w.]+\s*=|[[\]{},\n]/gm;

/** Offers the keys of the table that the cursor is in, and the words that a key takes. */
export function completion(root: Schema): CompletionSource {
  return (context) => {
    const word = context.matchBefore(/["']?[\w.]*/) ?? { from: context.pos, text: "" };
    const [before, line] = [context.state.sliceDoc(0, word.from), context.state.doc.lineAt(word.from)];
    const lineStart = before.slice(line.from);
    if ((!word.text && !context.explicit) || lineStart.replace(/"[^"]*"/g, "").includes("#")) return null;

    const { path, key } = /^\s*\[+$/.test(lineStart) ? { path: [], key: undefined } : locate(before);
    if (key) {
      const forms = formsAt(root, [...path, ...key]);
      const quote = word.text.startsWith("'") ? "'" : '"';
      const words = forms.flatMap((form) => form.enum ?? form.examples ?? []);
      if (word.text.startsWith(quote)) return { from: word.from + 1, options: words.map((label) => ({ label })) };
      const flags = forms.some((form) => form.type === "boolean") ? ["true", "false"] : [];
      return { from: word.from, options: [...words.map((it) => `"${it}"`), ...flags].map((label) => ({ label })) };
    }
    const steps = word.text.split(".");
    const from = context.pos - (steps.pop() ?? "").length;
    const keys = formsAt(root, [...path, ...steps]).flatMap((form) => Object.entries(form.properties ?? {}));
    return { from, options: keys.map(describe), validFor: /^\w*$/ };
  };
}

/** The table that the end of a text is in, and the key whose value is being written there. */
function locate(text: string): { path: string[]; key?: string[] } {
  let header: string[] = [];
  // The line itself, and then each bracket that is open.
  const levels: { isList: boolean; key?: string[] }[] = [{ isList: false }];
  for (const [token] of text.matchAll(TOKENS)) {
    const level = levels.at(-1) ?? { isList: false };
    if (token === "{" || token === "[") levels.push({ isList: token === "[" });
    else if (token === "}" || token === "]") levels.splice(Math.max(levels.length - 1, 1));
    else if (token === "," || token === "\n") level.key = undefined;
    else if (/^\s*\[/.test(token)) header = levels.length > 1 ? header : (token.match(/\w+/g) ?? []);
    else if (/^[\w.]/.test(token)) level.key = token.match(/\w+/g) ?? [];
  }
  const last = levels.pop();
  return { path: [...header, ...levels.flatMap(({ key }) => key ?? [])], key: last?.isList ? [] : last?.key };
}

/** Each form that the value at a path may take. A list stands for its items. */
function formsAt(root: Schema, path: string[]): Schema[] {
  const spread = (form: Schema | undefined): Schema[] =>
    form ? [form, ...(form.anyOf ?? []).flatMap(spread), ...spread(form.items)] : [];
  return path.reduce((forms, key) => forms.flatMap((form) => spread(form.properties?.[key])), [root]);
}

function describe([label, form]: [string, Schema]): Completion {
  const range = [form, ...(form.anyOf ?? [])].find(({ minimum }) => minimum !== undefined);
  const notes = [
    range && `${range.minimum} to ${range.maximum}`,
    form.default !== undefined && `default ${JSON.stringify(form.default)}`,
  ];
  const info = form.description?.replaceAll("`", "");
  return { label, type: "property", detail: notes.filter(Boolean).join(", "), info };
}

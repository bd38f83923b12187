import type { CompletionSource } from "@codemirror/autocomplete";
import { StreamLanguage } from "@codemirror/language";
import { toml } from "@codemirror/legacy-modes/mode/toml";
import { lintGutter, setDiagnostics } from "@codemirror/lint";
import { EditorState, type Extension } from "@codemirror/state";
import { oneDark } from "@codemirror/theme-one-dark";
import { basicSetup, EditorView } from "codemirror";
import type { Mistake } from "./messages";

/** The definition's text, with its mistake marked. */
export class Editor {
  private readonly view: EditorView;
  private readonly extensions: Extension;

  constructor(parent: HTMLElement, text: string, autocomplete: CompletionSource, onChange: (text: string) => void) {
    const listener = EditorView.updateListener.of(({ docChanged, state }) => {
      if (docChanged) onChange(state.doc.toString());
    });
    const label = EditorView.contentAttributes.of({ "aria-label": "The world's definition" });
    const language = StreamLanguage.define(toml);
    this.extensions = [
      basicSetup,
      language,
      language.data.of({ autocomplete }),
      oneDark,
      lintGutter(),
      label,
      listener,
    ];
    this.view = new EditorView({ parent, doc: text, extensions: this.extensions });
  }

  /** Shows another text, from which no undo leads back to this one. */
  open(doc: string): void {
    this.view.setState(EditorState.create({ doc, extensions: this.extensions }));
  }

  /** Replaces all of it, in one step that can be undone. */
  set text(insert: string) {
    this.view.dispatch({ changes: { from: 0, to: this.view.state.doc.length, insert }, scrollIntoView: true });
  }

  mark(mistake: Mistake | undefined): void {
    const { state } = this.view;
    const line = mistake?.line === undefined ? undefined : state.doc.line(Math.min(mistake.line, state.doc.lines));
    const marks = line && mistake ? [{ ...line, severity: "error" as const, message: mistake.message }] : [];
    this.view.dispatch(setDiagnostics(state, marks));
  }

  goTo(line: number): void {
    const { doc } = this.view.state;
    this.view.dispatch({ selection: { anchor: doc.line(Math.min(line, doc.lines)).from }, scrollIntoView: true });
    this.view.focus();
  }
}

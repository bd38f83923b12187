import type { CompletionSource } from "@codemirror/autocomplete";
import { isolateHistory, redo, redoDepth, undo, undoDepth } from "@codemirror/commands";
import { StreamLanguage } from "@codemirror/language";
import { toml } from "@codemirror/legacy-modes/mode/toml";
import { lintGutter, setDiagnostics } from "@codemirror/lint";
import { EditorState, type Extension } from "@codemirror/state";
import { oneDark } from "@codemirror/theme-one-dark";
import { basicSetup, EditorView } from "codemirror";
import type { Mistake } from "./messages";

/** The definition's text, with its mistakes marked. */
export class Editor {
  private readonly view: EditorView;
  private readonly extensions: Extension;
  private isSetting = false;

  /** `onType` hears of each change that the author makes here, and of how many characters it took away. */
  constructor(parent: HTMLElement, autocomplete: CompletionSource, onType: (text: string, removed: number) => void) {
    const listener = EditorView.updateListener.of(({ docChanged, state, changes }) => {
      let removed = 0;
      changes.iterChangedRanges((from, to) => (removed += to - from));
      if (docChanged && !this.isSetting) onType(state.doc.toString(), removed);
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
    this.view = new EditorView({ parent, extensions: this.extensions });
  }

  /** Shows another text, from which no undo leads back to this one. */
  open(doc: string): void {
    this.view.setState(EditorState.create({ doc, extensions: this.extensions }));
  }

  /** Changes just the part that differs, in one step that can be undone. */
  show(wanted: string): void {
    const { state } = this.view;
    const [old, text] = [state.doc.toString(), state.toText(wanted).toString()];
    if (old === text) return;
    let [from, kept] = [0, 0];
    while (old[from] === text[from]) from++;
    while (kept < Math.min(old.length, text.length) - from && old.at(-1 - kept) === text.at(-1 - kept)) kept++;
    this.isSetting = true;
    this.view.dispatch({
      changes: { from, to: old.length - kept, insert: text.slice(from, text.length - kept) },
      annotations: isolateHistory.of("full"),
    });
    this.view.dispatch({ effects: EditorView.scrollIntoView(text.length - kept) });
    this.isSetting = false;
  }

  /** Whether there is anything to undo, and to redo. */
  get history(): [boolean, boolean] {
    return [undoDepth(this.view.state) > 0, redoDepth(this.view.state) > 0];
  }

  undo(): void {
    undo(this.view);
  }

  redo(): void {
    redo(this.view);
  }

  mark(mistakes: Mistake[]): void {
    const { state } = this.view;
    const marks = mistakes.flatMap(({ line, message }) =>
      line ? [{ ...state.doc.line(Math.min(line, state.doc.lines)), severity: "error" as const, message }] : [],
    );
    this.view.dispatch(setDiagnostics(state, marks));
  }

  goTo(line: number): void {
    const { doc } = this.view.state;
    this.view.dispatch({ selection: { anchor: doc.line(Math.min(line, doc.lines)).from }, scrollIntoView: true });
    // A phone's keyboard would cover the map.
    if (matchMedia("(pointer: fine)").matches) this.view.focus();
  }
}

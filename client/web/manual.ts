import { readdirSync, readFileSync } from "node:fs";
import { Marked, type Tokens } from "marked";
import { gfmHeadingId } from "marked-gfm-heading-id";
import type { Plugin } from "vite";

const DOCS = new URL("../../docs/", import.meta.url);
const HEAD = `<!doctype html><html lang="en"><meta charset="utf-8"><title>Hexfall's manual</title>
<meta name="viewport" content="width=device-width, initial-scale=1"><meta name="color-scheme" content="light dark">
<style>
  body { max-width: 56em; margin: auto; padding: 1em; font: 16px/1.5 system-ui, sans-serif }
  img { max-width: 100% }
  pre, table { display: block; overflow: auto; border-collapse: collapse }
  pre, td, th { padding: 0.3em 0.6em; border: 1px solid #8886; text-align: left }
</style>`;

/** Puts the manual in the site, for the studio to link to. */
export function manual(): Plugin {
  return {
    name: "manual",
    generateBundle() {
      const emit = (name: string, source: string | Uint8Array): string =>
        this.emitFile({ type: "asset", fileName: `manual/${name}`, source });
      const marked = new Marked(gfmHeadingId(), {
        renderer: {
          // The site has none of the source.
          link({ href, tokens }: Tokens.Link) {
            return href.startsWith("../") && this.parser.parseInline(tokens);
          },
        },
        walkTokens(token) {
          const own = token as Tokens.Link;
          if (token.type === "link") own.href = own.href.replace(/^([\w-]+)\.md/, "$1.html");
          if (token.type === "image") emit(own.href, readFileSync(new URL(own.href, DOCS)));
        },
      });
      for (const page of readdirSync(DOCS).filter((name) => name.endsWith(".md"))) {
        const text = readFileSync(new URL(page, DOCS), "utf8");
        emit(page.replace(/md$/, "html"), HEAD + marked.parse(text, { async: false }));
      }
    },
  };
}

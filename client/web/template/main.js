// @ts-check

import { mountGame } from "hexfall";

// The page's address names the server. Give `server` and `database` here when you publish it.
const game = await mountGame(document.body, { title: document.title });

// A key and a touch button for a reducer of your own. The player is shown a refusal.
game.addKey({ code: "KeyC", label: "Claim", press: () => game.call("claim_land").catch(() => undefined) });

import { generateKeyPairSync } from "node:crypto";
import { once } from "node:events";
import type { Page } from "@playwright/test";
import Provider from "oidc-provider";
import { freePort } from "./host";

/** A real OpenID Connect provider on loopback, which takes any name and password. */
export async function startProvider(site: string) {
  const port = await freePort();
  const key = generateKeyPairSync("rsa", { modulusLength: 2048 }).privateKey.export({ format: "jwk" });
  const made = { authority: `http://127.0.0.1:${port}`, seconds: 3600, renewals: 0 };
  const provider = new Provider(made.authority, {
    clients: [
      {
        client_id: "game",
        token_endpoint_auth_method: "none",
        grant_types: ["authorization_code", "refresh_token"],
        redirect_uris: [site],
        post_logout_redirect_uris: [site],
      },
    ],
    jwks: { keys: [{ ...key, kid: "only", alg: "RS256", use: "sig" }] },
    cookies: { keys: ["for tests"] },
    clientBasedCORS: () => true,
    ttl: { IdToken: () => made.seconds },
  });
  provider.on("grant.success", ({ oidc }) => (made.renewals += Number(oidc.params?.grant_type === "refresh_token")));
  const server = provider.listen(port, "127.0.0.1");
  await once(server, "listening");
  return Object.assign(made, { close: () => (server.closeAllConnections(), server.close()) });
}

/** Goes through the provider's own pages, as far as it shows them. */
export async function signIn(page: Page, name: string) {
  await page.getByRole("button", { name: "Sign in" }).click();
  await page.getByPlaceholder("Enter any login").fill(name);
  await page.getByPlaceholder("and password").fill("secret");
  await page.getByRole("button", { name: "Sign-in" }).click();
  await page.getByRole("button", { name: "Continue" }).click();
}

import { UserManager, WebStorageStateStore } from "oidc-client-ts";

/** An OpenID Connect provider, with which the page is registered as a public client. */
export interface Provider {
  /** Its issuer, such as `https://auth.spacetimedb.com/oidc`. */
  authority: string;
  clientId: string;
  /** With `offline_access`, a sign-in renews itself. The default is `openid`. */
  scope?: string;
}

/** A token is not used in its last seconds. */
const MARGIN_SECONDS = 5;
/** Where the page keeps its own query while it is away at the provider. */
const QUERY = "hexfall query";

/** Who is signed in with a provider. Signing in and out both leave the page, and come back to it. */
export class SignIn {
  /** Why the sign-in that the page has come back from did not succeed. */
  failure?: string;
  private readonly users: UserManager;

  private constructor({ authority, clientId, scope = "openid" }: Provider, profile: string) {
    const [page, prefix] = [location.origin + location.pathname, `hexfall sign-in ${profile} `];
    this.users = new UserManager({
      authority,
      client_id: clientId,
      scope,
      redirect_uri: page,
      post_logout_redirect_uri: page,
      automaticSilentRenew: false,
      userStore: new WebStorageStateStore({ prefix, store: localStorage }),
    });
    // Another tab has signed in or out.
    addEventListener("storage", ({ key, oldValue, newValue }) => {
      if (key?.startsWith(prefix) && !(oldValue && newValue)) location.reload();
    });
  }

  /** Finishes any sign-in that the page has come back from, once it has its own query, and so its profile, again. */
  static async resume(provider: Provider, profile: () => string | undefined): Promise<SignIn> {
    const [answer, { searchParams }] = [location.href, new URL(location.href)];
    const isBack = searchParams.has("state") && (searchParams.has("code") || searchParams.has("error"));
    const query = sessionStorage.getItem(QUERY);
    sessionStorage.removeItem(QUERY);
    if (isBack || (query && !location.search)) history.replaceState(null, "", location.pathname + (query ?? ""));
    const made = new SignIn(provider, profile() ?? "default");
    if (isBack) await made.users.signinRedirectCallback(answer).catch(({ message }: Error) => (made.failure = message));
    return made;
  }

  readonly token = async (): Promise<string | undefined> => {
    const isFresh = (exp = 0): boolean => exp > Date.now() / 1000 + MARGIN_SECONDS;
    let user = await this.users.getUser();
    if (!user) return undefined;
    if (!isFresh(user.profile.exp) && user.refresh_token) user = await this.users.signinSilent().catch(() => null);
    if (!user || !isFresh(user.profile.exp)) throw new Error("your sign-in has expired");
    return user.id_token;
  };

  enter(): Promise<void> {
    sessionStorage.setItem(QUERY, location.search);
    const wantsRenewal = this.users.settings.scope.includes("offline_access");
    return this.users.signinRedirect(wantsRenewal ? { prompt: "consent" } : {});
  }

  /** Not every provider has a page for it. */
  async leave(): Promise<void> {
    sessionStorage.setItem(QUERY, location.search);
    await this.users.signoutRedirect().catch(() => this.users.removeUser().then(() => location.reload()));
  }
}

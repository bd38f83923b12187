// The SDK's callbacks as promises.

import { DbConnection, type ReducerEventContext } from "./bindings";

export function connect(server: string, database: string, token?: string): Promise<DbConnection> {
  return new Promise((resolve, reject) =>
    DbConnection.builder()
      .withUri(server)
      .withModuleName(database)
      .withToken(token)
      .onConnect(resolve)
      .onConnectError(() => reject(new Error(`cannot reach database ${database} at ${server}`)))
      .build(),
  );
}

export function subscribe(connection: DbConnection, queries: string[]): Promise<unknown> {
  return new Promise((resolve, reject) =>
    connection
      .subscriptionBuilder()
      .onApplied(resolve)
      .onError(() => reject(new Error("the server refused a subscription")))
      .subscribe(queries),
  );
}

/** Settles when the reducer that `listen` watches has answered this client. */
export function answer(
  { identity }: DbConnection,
  listen: (callback: (ctx: ReducerEventContext) => void) => void,
): Promise<void> {
  return new Promise((resolve, reject) =>
    listen(({ event: { callerIdentity, status } }) => {
      // Other players' calls arrive here too.
      if (!identity?.isEqual(callerIdentity)) return;
      if (status.tag === "Committed") resolve();
      else reject(new Error(status.tag === "Failed" ? status.value : status.tag));
    }),
  );
}

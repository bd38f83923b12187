// The SDK's callbacks as promises.

import { DbConnection } from "./bindings";

/** Connects, does `work` and disconnects. It fails if the connection is lost on the way. */
export function withConnection(
  { server, database, token }: { server: string; database: string; token?: string },
  work: (connection: DbConnection) => Promise<void>,
): Promise<void> {
  let problem = "cannot reach";
  return new Promise((resolve, reject) =>
    DbConnection.builder()
      .withUri(server)
      .withModuleName(database)
      .withToken(token)
      .onConnect((connection) => {
        problem = "lost the connection to";
        work(connection)
          .finally(() => connection.disconnect())
          .then(resolve, reject);
      })
      // This SDK reports a closed socket here too, and never to `onDisconnect`.
      .onConnectError(() => reject(new Error(`${problem} database ${database} at ${server}`)))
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

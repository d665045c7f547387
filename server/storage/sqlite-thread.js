// Answers queries on a connection of its own. It is plain JavaScript so that it runs unbuilt too.
import Sqlite from 'better-sqlite3';
import { parentPort, workerData } from 'node:worker_threads';

const sqlite = new Sqlite(workerData.path, { readonly: workerData.readonly, fileMustExist: true });

parentPort.on('message', ({ sql, parameters }) => {
  try {
    parentPort.postMessage(sqlite.prepare(sql).all(parameters));
  } catch (error) {
    // An error of SQLite's own class loses its message on the way to another thread.
    throw new Error(error.message, { cause: error });
  }
});

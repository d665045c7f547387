import type Sqlite from 'better-sqlite3';
import { sql } from 'kysely';
import type { Db } from './schema.ts';

/**
 * Commits wait for the disk while it syncs a checkpoint, so these are kept small. A server that falls behind has
 * fewer and larger commits, and then saves time by copying each page less often.
 */
export const COMMITS_PER_CHECKPOINT = 30;
/** A server whose writes are further apart than this is not worth a thread's memory. */
const BUSY_GAP_MS = 5;
/** SQLite syncs the file only after a pass that no commit has overtaken, and the second is short enough. */
const PASSES = 2;
/** For large commits, and for a thread that falls behind, SQLite's own checkpoint steps in. */
const MAX_LOG_PAGES = 16_000;

/**
 * Copies the write-ahead log into the database. That stops the server, so a busy one has most of it done on
 * another thread. The log starts afresh only once all of it is copied, so the writer always copies the rest.
 */
export class Checkpoints {
  private commits = 0;
  private writes = 0;
  private countedSince: number;
  private copying: Promise<void> | undefined;
  private isWritersTurn = false;

  constructor(
    private readonly writer: Sqlite.Database,
    private readonly thread: Db,
    private readonly now: () => number = () => performance.now(),
  ) {
    this.countedSince = now();
    writer.pragma(`wal_autocheckpoint = ${MAX_LOG_PAGES}`);
  }

  /** To be called before each transaction, with how many writes it will hold. */
  expect(writes: number): void {
    if (this.isWritersTurn) this.copyRest();
    this.writes += writes;
    if (++this.commits >= COMMITS_PER_CHECKPOINT) this.copying ??= this.copyOnThread();
  }

  async stop(): Promise<void> {
    await this.copying;
    await this.thread.destroy();
  }

  private async copyOnThread(): Promise<void> {
    const passes = this.now() - this.countedSince < this.writes * BUSY_GAP_MS ? PASSES : 0;
    try {
      for (let pass = 0; pass < passes; pass++)
        await sql`pragma wal_checkpoint(passive)`.execute(this.thread);
    } catch {
      // What the thread fails to copy is left to the writer.
    }
    this.isWritersTurn = true;
  }

  private copyRest(): void {
    this.commits = this.writes = 0;
    this.countedSince = this.now();
    this.copying = undefined;
    this.isWritersTurn = false;
    try {
      this.writer.pragma('wal_checkpoint(passive)');
    } catch {
      // As with SQLite's own: the log keeps its pages, and a write that finds no room says so itself.
    }
  }
}

/** Past this, the one who was asked after longest ago is dropped. */
export const MAX_WATCHED = 2000;

/** Whose presence each connected user has asked after. It is never stored: a client asks again when it reconnects. */
export class WatchLists {
  private readonly byWatcher = new Map<string, Set<string>>();
  private readonly bySubject = new Map<string, Set<string>>();

  watchersOf(subjectId: string): string[] {
    return [...(this.bySubject.get(subjectId) ?? [])];
  }

  add(watcherId: string, subjectId: string): void {
    this.remove(watcherId, subjectId);
    const watched = this.byWatcher.get(watcherId) ?? new Set();
    this.byWatcher.set(watcherId, watched.add(subjectId));
    this.bySubject.set(subjectId, (this.bySubject.get(subjectId) ?? new Set<string>()).add(watcherId));
    const [oldest] = watched;
    if (oldest && watched.size > MAX_WATCHED) this.remove(watcherId, oldest);
  }

  remove(watcherId: string, subjectId: string): void {
    for (const [map, key, value] of [
      [this.byWatcher, watcherId, subjectId],
      [this.bySubject, subjectId, watcherId],
    ] as const) {
      map.get(key)?.delete(value);
      if (map.get(key)?.size === 0) map.delete(key);
    }
  }

  clear(watcherId: string): void {
    for (const subjectId of Array.from(this.byWatcher.get(watcherId) ?? []))
      this.remove(watcherId, subjectId);
  }
}

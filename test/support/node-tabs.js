/** As in the browser, a tab does not wait for ever for a lock. */
const LOCK_PATIENCE_MS = 5000;

/**
 * Stands in for Web Locks, IndexedDB and BroadcastChannel among one origin's tabs. It returns a function that makes
 * a tab's `Tabs`, given how calls reach that tab: a frozen one holds them back.
 */
export function tabFamily(clock) {
  const queues = new Map();
  const locks = new Map();
  const marks = new Map();

  return (deliver = queueMicrotask) => ({
    exclusive(name, work) {
      const patience = new AbortController();
      const result = Promise.race([locks.get(name), clock.sleep(LOCK_PATIENCE_MS, patience.signal)]).then(
        () => {
          patience.abort();
          return work();
        },
      );
      locks.set(
        name,
        result.catch(() => undefined),
      );
      return result;
    },

    async raise(name, value, margin) {
      const isAbove = value > (marks.get(name) ?? 0) + margin;
      if (isAbove) marks.set(name, value);
      return isAbove;
    },

    join(name, member) {
      // The first in the queue leads.
      const queue = queues.get(name) ?? [];
      queues.set(name, queue);
      const seat = (call) => deliver(() => queue.includes(seat) && call(member));
      const crown = () => queue[0]?.((heir) => heir.setLeading(true));
      const step = () => queue.splice(queue.indexOf(seat), 1);
      if (queue.push(seat) === 1) crown();
      return {
        tell(note) {
          if (!queue.includes(seat)) return;
          const copy = structuredClone(note);
          for (const other of queue) if (other !== seat) other((listener) => listener.hear(copy));
        },
        takeOver() {
          if (queue.indexOf(seat) < 1) return;
          step();
          const [deposed] = queue.splice(0, 1, seat);
          queue.push(deposed);
          deposed((former) => former.setLeading(false));
          crown();
        },
        leave() {
          const wasLeading = queue[0] === seat;
          if (queue.includes(seat)) step();
          member.setLeading(false);
          if (wasLeading) crown();
        },
      };
    },
  });
}

/**
 * Raises a number that the origin's tabs share, if `value` is more than `margin` above it, and tells
 * whether it did. IndexedDB does this atomically even on plain HTTP, where there are no locks, while
 * `localStorage` shows other tabs' writes late. If storage is blocked, each tab is told yes.
 */
export function raiseSharedMark(name: string, value: number, margin: number): Promise<boolean> {
  return new Promise<boolean>((resolve, reject) => {
    const opening = indexedDB.open('swc-marks');
    opening.addEventListener('error', reject);
    opening.addEventListener('upgradeneeded', () => opening.result.createObjectStore('marks'));
    opening.addEventListener('success', () => {
      const marks = opening.result.transaction('marks', 'readwrite').objectStore('marks');
      const reading: IDBRequest<number | undefined> = marks.get(name);
      reading.addEventListener('error', reject);
      reading.addEventListener('success', () => {
        const isAbove = value > (reading.result ?? 0) + margin;
        if (isAbove) marks.put(value, name);
        resolve(isAbove);
      });
      opening.result.close();
    });
  }).catch(() => true);
}

import type { ZodError } from 'zod';

const MOST_PROBLEMS = 3;

/** One line that names each field at fault. */
export function describeProblems(error: ZodError, nameOf: (path: string) => string = (path) => path): string {
  return error.issues
    .slice(0, MOST_PROBLEMS)
    .map(({ path, message }) => (path.length > 0 ? `${nameOf(path.join('.'))}: ${message}` : message))
    .join('; ');
}

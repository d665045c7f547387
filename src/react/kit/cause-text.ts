import { msg } from '@lit/localize';
import type { RequestFailure } from '../../rules/failure.ts';

export function causeText(cause: RequestFailure): string {
  return cause.isTransient ? msg('Check your connection, and try again.') : cause.message;
}

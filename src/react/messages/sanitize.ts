import sanitizeHtml from 'sanitize-html';
import { SANITIZER_OPTIONS } from '../../rules/markup-allowlist.ts';

export function sanitize(html: string): string {
  return sanitizeHtml(html, SANITIZER_OPTIONS);
}

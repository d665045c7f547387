import { PENCIL, TRASH, UNREAD } from '../kit/action-icons.ts';
import { PIN } from '../people/icons.ts';

export const ICONS = {
  copy: 'M11 9h7a2 2 0 0 1 2 2v7a2 2 0 0 1-2 2h-7a2 2 0 0 1-2-2v-7a2 2 0 0 1 2-2m4-4a2 2 0 0 0-2-1H6a2 2 0 0 0-2 2v7a2 2 0 0 0 1 2',
  edit: PENCIL,
  pin: PIN,
  react: 'M8.5 14.3a4.2 4.2 0 0 0 7 0M9 9.5v.5m6-.5v.5m6 2a9 9 0 1 1-18 0 9 9 0 0 1 18 0',
  remove: TRASH,
  reply: 'M9.5 5.5 4 11l5.5 5.5M4 11h9a7 7 0 0 1 7 7v1',
  unread: UNREAD,
};

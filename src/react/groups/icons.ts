import { ADD_PERSON, PENCIL, REMOVE_PERSON } from '../kit/action-icons.ts';

export const ICONS = {
  add: ADD_PERSON,
  admin: 'M12 3 5 6v5.5c0 4.2 2.8 7.6 7 9.5 4.2-1.9 7-5.3 7-9.5V6z',
  leave: 'M10 4H7a2 2 0 0 0-2 2v12a2 2 0 0 0 2 2h3m6-12 4 4-4 4m4-4H10',
  link: 'M10 14a4 4 0 0 0 5.7 0l3.1-3.1a4 4 0 0 0-5.7-5.7l-.9.9M14 10a4 4 0 0 0-5.7 0l-3.1 3.1a4 4 0 0 0 5.7 5.7l.9-.9',
  remove: REMOVE_PERSON,
  rename: PENCIL,
};

export const BELL = 'M10 20.5h4M4.5 17h15l-2-3V9.5a5.5 5.5 0 0 0-11 0V14z';
export const BLOCK = 'm5.7 5.7 12.6 12.6M21 12a9 9 0 1 1-18 0 9 9 0 0 1 18 0';
export const FLAG = 'M5.5 21V4h13l-2.5 4.5 2.5 4.5h-13';
export const FOLDER = 'M3.5 7a2 2 0 0 1 2-2h4l2 2.5h7a2 2 0 0 1 2 2V17a2 2 0 0 1-2 2h-13a2 2 0 0 1-2-2z';
export const PENCIL = 'm14 6 4 4M4 20l1-5L16.5 3.5l4 4L9 19z';
export const PLUS = 'M12 5v14M5 12h14';
export const TRASH = 'M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13m-8 4v5m4-5v5';
export const UNREAD =
  'M12 5H7a4 4 0 0 0-4 4v6a4 4 0 0 0 4 4h9a4 4 0 0 0 4-4v-3m1-6a2.5 2.5 0 1 1-5 0 2.5 2.5 0 0 1 5 0';
const PERSON = 'M3 20a6.5 6 0 0 1 13 0m-6.5-9a3.5 3.5 0 1 0 0-7 3.5 3.5 0 0 0 0 7';
export const ADD_PERSON = `${PERSON}M16 10h6m-3-3v6`;
export const REMOVE_PERSON = `${PERSON}M16 10h6`;

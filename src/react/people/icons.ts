export const STAR = 'm12 3.5 2.6 5.4 5.9.8-4.3 4.2 1 5.9L12 17l-5.2 2.8 1-5.9-4.3-4.2 5.9-.8z';
export const MORE = 'M5 11.5v1m7-1v1m7-1v1';
export const PIN = 'M12 16v5M8 3.5h8m-6.5 0V9L6 13.5V16h12v-2.5L14.5 9V3.5';
export const MUTED = 'M10 20.5h4M4 4l16 16M17 17H4.5l2-3v-4q0-1.4.6-2.7M10 4.4a5.5 5.5 0 0 1 7.5 5.1V13';

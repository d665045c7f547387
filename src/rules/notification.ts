/** What the page hears of a notification. */
export interface NotificationDetail {
  id: string;
  type: 'UnreadMessage' | 'Summary' | 'Reminder' | 'Calling';
  title: string;
  description: string;
}

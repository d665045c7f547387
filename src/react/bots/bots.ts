export { BotFooter } from './bot-footer.tsx';
export { CardsView } from './cards-view.tsx';

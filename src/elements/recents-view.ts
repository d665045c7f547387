import commonStyles from '../react/common/common.css';
import { RecentsView } from '../react/recents/recents-view.tsx';
import recentsStyles from '../react/recents/recents.css';
import type { ViewModule } from './lease.ts';
import { reactView } from './react-view.ts';

const mount = reactView('swc-recents-view', RecentsView, [commonStyles, recentsStyles]);

export const createView: ViewModule['createView'] = (root, lease, _tenant, onReady) =>
  mount(root, { client: lease.client, onChoose: (conversationId) => lease.choose(conversationId), onReady });

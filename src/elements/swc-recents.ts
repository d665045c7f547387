import type { ViewModule } from './lease.ts';
import { SwcElement } from './swc-element.ts';

/** The conversation list. Choosing a row opens it in the page's chats that have no target. */
export class SwcRecents extends SwcElement {
  protected draw(): 'view' {
    return 'view';
  }

  protected override loadView(): Promise<ViewModule> {
    return import('./recents-view.ts');
  }
}

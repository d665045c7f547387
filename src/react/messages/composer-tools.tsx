import { observer } from 'mobx-react-lite';
import type { ReactElement } from 'react';
import type { ChatPane } from '../../stores/chat-pane.ts';
import { useStyles } from '../common/use-styles.ts';
import styles from './composer-tools.css';
import { IntentBar } from './intent-bar.tsx';
import { MentionList } from './mention-list.tsx';
import type { FieldRef } from './use-field-keys.ts';

export { editLast } from '../../stores/intents.ts';

/** What stands above the field while replying, editing or mentioning. */
export const ComposerTools = observer(
  ({ pane, fieldRef }: { pane: ChatPane; fieldRef: FieldRef }): ReactElement => {
    useStyles(styles);
    const { conversation } = pane;
    return (
      <>
        {conversation?.intent && (
          <IntentBar conversation={conversation} intent={conversation.intent} fieldRef={fieldRef} />
        )}
        {conversation?.summary?.group && (
          <MentionList key={conversation.id} pane={pane} fieldRef={fieldRef} />
        )}
      </>
    );
  },
);

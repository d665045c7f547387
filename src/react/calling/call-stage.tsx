import { msg, str } from '@lit/localize';
import { observer } from 'mobx-react-lite';
import { useCallback, useState, type CSSProperties, type ReactElement, type RefCallback } from 'react';
import { tileGrid } from '../../rules/tile-grid.ts';
import type { ActiveCall } from '../../stores/calls/active-call.ts';
import type { Session } from '../../stores/session.ts';
import { hueOf } from '../common/avatar.tsx';
import { CallAvatar, CallTile, type Face, type TileProps } from './call-tile.tsx';

type Tile = TileProps & { key: string };

function remoteTiles(call: ActiveCall, callee: Face): Tile[] {
  return call.others.map((party) => {
    const { id, name, sending } = party;
    const status = call.statusOf(party);
    const face = id === callee.id ? callee : { id, name };
    return {
      key: id,
      kind: 'remote',
      face,
      label: face.name ?? name,
      track: sending.camera ? status?.received.camera : undefined,
      isMuted: !sending.microphone,
      isSpeaking: sending.microphone && status?.isSpeaking,
      isConnecting: !status?.isConnected,
    };
  });
}

function screenTiles(call: ActiveCall): Tile[] {
  return call.others
    .filter(({ sending }) => sending.screen)
    .map((party) => ({
      key: `${party.id} screen`,
      kind: 'screen',
      face: party,
      label: msg(str`${party.name}’s screen`),
      track: call.statusOf(party)?.received.screen,
    }));
}

function ownTile({ local, isSpeaking }: ActiveCall, { user }: Session): Tile {
  return {
    key: user.id,
    kind: 'own',
    face: { id: user.id, name: user.displayName },
    label: msg('You'),
    track: local.tracks.camera,
    isMuted: !local.sending.microphone && !local.pending.microphone,
    isSpeaking,
  };
}

function Tiles({ tiles, className }: { tiles: Tile[]; className: string }): ReactElement {
  const [shape, setShape] = useState(1);
  const measure = useCallback<RefCallback<HTMLElement>>((list: HTMLElement) => {
    const sizes = new ResizeObserver(() => setShape(list.clientWidth / list.clientHeight || 1));
    sizes.observe(list);
    return () => sizes.disconnect();
  }, []);
  const { columns, rows, aspect } = tileGrid(tiles.length, shape);
  const style = { '--_columns': columns, '--_rows': rows, '--_aspect': aspect } as CSSProperties;
  return (
    <ul ref={measure} className={`call-tiles ${className}`} style={style}>
      {tiles.map(({ key, ...tile }) => (
        <CallTile key={key} {...tile} />
      ))}
    </ul>
  );
}

interface CallStageProps {
  call: ActiveCall | undefined;
  session: Session | undefined;
  callee: Face;
}

/** One other person fills the stage, several share it with the user, and a screen puts them all in a strip. */
export const CallStage = observer(({ call, session, callee }: CallStageProps): ReactElement => {
  const others = call ? remoteTiles(call, callee) : [];
  const screens = call ? screenTiles(call) : [];
  const own = call && session ? [ownTile(call, session)] : [];
  const isSpeaking = call?.view?.topology === 'phone' && call.statusOf()?.isSpeaking;
  if (screens.length > 0)
    return (
      <div className="call-stage has-screen">
        <Tiles key="screens" className="call-screens" tiles={screens} />
        <Tiles key="strip" className="call-strip" tiles={[...others, ...own]} />
      </div>
    );
  if (others.length > 1)
    return (
      <div className="call-stage">
        <Tiles key="grid" className="call-grid" tiles={[...others, ...own]} />
      </div>
    );
  return (
    <div className="call-stage">
      {others.length > 0 ? (
        <Tiles key="solo" className="call-solo" tiles={others} />
      ) : (
        <div
          className="call-callee"
          style={hueOf(callee.id)}
          data-waiting={call?.phase === 'ringing' ? '' : undefined}
          data-speaking={isSpeaking ? '' : undefined}
        >
          <CallAvatar {...callee} />
        </div>
      )}
      {own[0]?.track && <Tiles key="preview" className="call-preview" tiles={own} />}
    </div>
  );
});

import './sakura.css';
import type { CSSProperties } from 'react';

const between = (low: number, high: number) => low + Math.random() * (high - low);

const petals = Array.from({ length: 50 }, (): CSSProperties => ({
  left: `${between(0, 110)}%`,
  top: `${between(0, 100)}%`,
  scale: String(between(0.6, 1.2)),
  rotate: `${between(0, 360)}deg`,
  animationDuration: `${between(9, 18)}s`,
  animationDelay: `${between(-18, 0)}s`,
}));

export function Sakura() {
  return (
    <div className="sakura" aria-hidden>
      {petals.map((style, at) => (
        <i key={at} style={style} />
      ))}
    </div>
  );
}

import { ArrowRight, CircleDot } from 'lucide-react';
import type { ReactNode } from 'react';
import { type State, stateOf, type Step, type Workflow } from '#contract/records/workflow';
import { useFormat } from '@/i18n/format';
import { useText } from '@/i18n/messages';
import { Choices } from '@/ui/choices';
import { Tag } from '@/ui/tag';
import { currentFields, replaced, without } from './changes';
import { useEditor } from './editor-context';
import { Columns, LabelSetting, Tick } from './inputs';
import { PartCard } from './part-card';
import { SelectSetting, useToneOptions } from './selects';
import { workflowMessages } from './workflow-messages';

interface CardProps {
  workflow: Workflow;
  at: number;
  handle: ReactNode;
  setWorkflow: (changes: Partial<Workflow>) => void;
}

export function StateCard({
  workflow: { states, steps },
  state,
  at,
  handle,
  setWorkflow,
}: CardProps & { state: State }) {
  const t = useText(workflowMessages);
  const { completed, nameOf } = useEditor();
  const toneOptions = useToneOptions();
  const path = `workflow.states.${at}`;
  const set = (changes: Partial<State>) => setWorkflow({ states: replaced(states, state.id, changes) });
  const facts = [
    at === 0 && t('firstState'),
    state.locked && t('lockedFact'),
    state.closed && t('closedFact'),
  ];
  const remove = () =>
    setWorkflow({
      states: without(states, state.id),
      steps: steps.map((step) => ({ ...step, from: step.from.filter((id) => id !== state.id) })),
    });
  return (
    <PartCard
      what="state"
      part={state}
      path={path}
      icon={CircleDot}
      facts={facts.filter(Boolean).join(' · ')}
      tags={
        <Tag tone={state.tone ?? 'info'} aria-hidden maxW="8rem" overflow="hidden">
          {nameOf(state.label)}
        </Tag>
      }
      handle={handle}
      lastingId={completed.workflow?.states[at]?.id}
      whyKept={states.length === 1 && t('lastState')}
      onRemove={remove}
    >
      <Columns>
        <LabelSetting path={path} value={state.label} onChange={set} />
        <SelectSetting
          label={t('colour')}
          options={toneOptions}
          value={state.tone}
          onChange={(tone) => set({ tone })}
        />
      </Columns>
      <Tick
        label={t('locked')}
        hint={t('lockedHint')}
        value={state.locked}
        onChange={(locked) => set({ locked })}
      />
      <Tick
        label={t('closed')}
        hint={t('closedHint')}
        value={state.closed}
        onChange={(closed) => set({ closed })}
      />
    </PartCard>
  );
}

export function StepCard({ workflow, step, at, handle, setWorkflow }: CardProps & { step: Step }) {
  const t = useText(workflowMessages);
  const format = useFormat();
  const { definition, completed, nameOf } = useEditor();
  const { states, steps } = workflow;
  const path = `workflow.steps.${at}`;
  const set = (changes: Partial<Step>) => setWorkflow({ steps: replaced(steps, step.id, changes) });
  const stateName = (id: string) => {
    const state = stateOf(workflow, id);
    return state ? nameOf(state.label) : '?';
  };
  const asChoice = ({ id, label }: Pick<State, 'id' | 'label'>) => ({ value: id, label: nameOf(label) });
  const facts = [
    `${format.list(step.from.map(stateName))} → ${stateName(step.to)}`,
    step.needsReason && t('reasonFact'),
    step.notAuthor && t('notAuthorFact'),
  ];
  return (
    <PartCard
      what="step"
      part={step}
      path={path}
      icon={ArrowRight}
      facts={facts.filter(Boolean).join(' · ')}
      handle={handle}
      lastingId={completed.workflow?.steps[at]?.id}
      onRemove={() => setWorkflow({ steps: without(steps, step.id) })}
    >
      <Columns>
        <LabelSetting path={path} value={step.label} onChange={set} />
        <SelectSetting<string>
          label={t('stepTo')}
          options={states.map(({ id, label }) => [id, nameOf(label)])}
          value={step.to}
          onChange={(to) => set({ to, from: step.from.filter((id) => id !== to) })}
        />
      </Columns>
      <Choices
        type="checkbox"
        label={t('stepFrom')}
        options={states.filter(({ id }) => id !== step.to || step.from.includes(id)).map(asChoice)}
        chosen={step.from}
        onChange={(from) => set({ from })}
      />
      <Tick
        label={t('needsReason')}
        hint={t('needsReasonHint')}
        value={step.needsReason}
        onChange={(needsReason) => set({ needsReason })}
      />
      <Tick
        label={t('approves')}
        hint={t('approvesHint')}
        value={step.approves}
        onChange={(approves) => set({ approves })}
      />
      <Tick label={t('notAuthor')} value={step.notAuthor} onChange={(notAuthor) => set({ notAuthor })} />
      <Choices
        type="checkbox"
        label={t('stepRequires')}
        options={currentFields(definition).map(asChoice)}
        chosen={step.requires ?? []}
        onChange={(ids) => set({ requires: ids.length > 0 ? ids : undefined })}
      />
    </PartCard>
  );
}

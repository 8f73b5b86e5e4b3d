import { Button, Stack } from '@chakra-ui/react';
import { Plus } from 'lucide-react';
import { limits } from '#contract/limits';
import { defaultWorkflow, type Workflow } from '#contract/records/workflow';
import { useText } from '@/i18n/messages';
import { FormError } from '@/ui/field';
import { Muted } from '@/ui/text';
import { Warning } from '@/ui/warning';
import { moved, noText } from './changes';
import { useEditor } from './editor-context';
import { temporaryId } from './ids';
import { Columns, Group, Tick } from './inputs';
import { AmongSetting } from './selects';
import { SortableList } from './sortable';
import { StateCard, StepCard } from './workflow-cards';
import { workflowMessages } from './workflow-messages';

function Parts({ workflow }: { workflow: Workflow }) {
  const t = useText(workflowMessages);
  const { edit, nameOf, setOpen, mistakeOf, isFixed } = useEditor();
  const { states, steps } = workflow;
  const setWorkflow = (changes: Partial<Workflow>) =>
    edit((draft) => ({ ...draft, workflow: { ...workflow, ...changes } }));
  const hasAllStates = states.length >= limits.statesOfType;
  const hasAllSteps = steps.length >= limits.stepsOfType;
  const unreached = states.slice(1).filter(({ id }) => !steps.some(({ to }) => to === id));

  function addState() {
    const id = temporaryId();
    setWorkflow({ states: [...states, { id, label: noText }] });
    setOpen(['state', id]);
  }

  function addStep() {
    const id = temporaryId();
    const to = (unreached[0] ?? states.at(-1))?.id ?? '';
    setWorkflow({
      steps: [...steps, { id, label: noText, from: states.slice(0, 1).map((state) => state.id), to }],
    });
    setOpen(['step', id]);
  }

  return (
    <>
      <Group title={t('states')} hint={t('statesHint')}>
        <FormError>{mistakeOf('workflow.states')}</FormError>
        <SortableList
          label={t('states')}
          items={states}
          keyOf={({ id }) => id}
          onMove={(from, to) => setWorkflow({ states: moved(states, from, to) })}
        >
          {(state, handle, at) => <StateCard {...{ workflow, state, at, handle, setWorkflow }} />}
        </SortableList>
        <Button alignSelf="start" disabled={isFixed || hasAllStates} onClick={addState}>
          <Plus />
          {t('addState')}
        </Button>
        {hasAllStates && <Muted>{t('mostStates', { most: limits.statesOfType })}</Muted>}
      </Group>
      <Group title={t('steps')} hint={t('stepsHint')}>
        <Warning lines={unreached.map(({ label }) => t('unreached', { name: nameOf(label) }))} />
        <SortableList
          label={t('steps')}
          items={steps}
          keyOf={({ id }) => id}
          onMove={(from, to) => setWorkflow({ steps: moved(steps, from, to) })}
        >
          {(step, handle, at) => <StepCard {...{ workflow, step, at, handle, setWorkflow }} />}
        </SortableList>
        <Button alignSelf="start" disabled={isFixed || hasAllSteps || states.length < 2} onClick={addStep}>
          <Plus />
          {t('addStep')}
        </Button>
        {hasAllSteps && <Muted>{t('mostSteps', { most: limits.stepsOfType })}</Muted>}
      </Group>
      <Columns>
        <AmongSetting
          disabled={isFixed}
          label={t('assignAmong')}
          value={workflow.assignAmong}
          onChange={(assignAmong) => setWorkflow({ assignAmong })}
        />
      </Columns>
    </>
  );
}

export function WorkflowPanel() {
  const t = useText(workflowMessages);
  const { definition, saved, edit, mistakeOf, isFixed } = useEditor();
  const { workflow, keep } = definition;
  const turn = (on: true | undefined) =>
    edit((draft) => ({
      ...draft,
      workflow: on && (saved?.definition.workflow ?? defaultWorkflow),
      keep: keep?.open ? { ...keep, open: undefined } : keep,
    }));
  return (
    <Stack gap="6">
      <Tick
        label={t('hasWorkflow')}
        hint={t('hasWorkflowHint')}
        value={Boolean(workflow)}
        disabled={isFixed}
        onChange={turn}
      />
      <FormError>{mistakeOf('workflow')}</FormError>
      <Warning lines={saved?.definition.workflow && !workflow ? [t('workflowGoes')] : []} />
      {workflow && <Parts workflow={workflow} />}
    </Stack>
  );
}

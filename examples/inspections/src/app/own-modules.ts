import { inspections } from '@/features/inspections/queries';
import { ownFeature, type OwnFeature } from './own-module';

export const ownFeatures: OwnFeature[] = [
  ownFeature(inspections, {
    page: async () => (await import('@/features/inspections/inspections-page')).InspectionsPage,
    form: async () => (await import('@/features/inspections/inspection-form')).InspectionForm,
  }),
];

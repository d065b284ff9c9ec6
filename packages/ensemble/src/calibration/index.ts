export { calibrate, type Calibration, calibrationSchema, fitCalibration } from './calibration.ts';
export { decidableShare } from './decidable-share.ts';
export { decide } from './decide.ts';

select * from (values
  (1, 'Petrel', 12.50::decimal(6, 2), 3.0::double, 0.1::float, true, date '2024-08-01', timestamp '2024-07-01 05:30:00',
    time '09:15:00', interval '1 year 2 months 3 days 04:05:06.5', [1, 2], {'a': 'x, y', 'b': [1.5], 'c d': date '2024-01-02'}, map {'k': 1}),
  (2, '', 8.00, 1e20, null, null, null, timestamp '2024-07-02 00:00:00.25', null, interval '-90 minutes', [], null, null),
  (3, 'Petrel', -0.07, 1.25, 2, false, date '2023-12-31', null, null, null, [null], {'a': 'it''s', 'b': null, 'c d': null}, null)
) as berths (id, vessel, fee, draught, share, paid, due, moored_at, opens, stay, crew, notes, marks)

package league

var AuditInterval = &auditInterval

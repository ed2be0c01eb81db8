package server

// UploadTime lets a test be impatient.
var UploadTime = &uploadTime

admins:
  ops:
    fullname: Operations

"""风声再临: hidden identities, intel and the response stack."""

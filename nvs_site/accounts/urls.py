from django.urls import path

from nvs_site.accounts import admin_page, entrance, own_account

urlpatterns = [
    path("accounts/login/", entrance.sign_in, name="login"),
    path("accounts/logout/", entrance.sign_out, name="logout"),
    path("accounts/signup/", entrance.open_sign_up, name="signup"),
    path("join/<code:code>/", entrance.join, name="join"),
    path("link/<code:code>/", entrance.follow_link, name="link"),
    path("account/", own_account.account, name="account"),
    path("account/password/", own_account.change_password, name="change-password"),
    path("account/tokens/new/", own_account.new_token, name="new-token"),
    path("account/tokens/<id:token_id>/revoke/", own_account.revoke_token, name="revoke-token"),
    path("account/export.zip", own_account.export, name="export-account"),
    path("account/delete/", own_account.delete, name="delete-account"),
    path("admin/", admin_page.accounts, name="admin"),
    path("admin/invite/", admin_page.invite_gm, name="invite-gm"),
    path("admin/accounts/<id:player_id>/reset/", admin_page.reset_link, name="reset-link"),
    path("admin/accounts/<id:player_id>/", admin_page.change_account, name="change-account"),
]

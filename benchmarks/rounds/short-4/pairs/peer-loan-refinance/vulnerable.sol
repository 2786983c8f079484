// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

contract PeerLending {
    struct Offer { address lender; IERC20 collateral; uint256 available; uint256 debtPerUnit; uint256 feeBps; }
    struct Loan { address borrower; uint256 offerId; IERC20 collateral; uint256 pledged; uint256 owed; uint256 due; }

    uint256 public constant TERM = 30 days;
    IERC20 public immutable asset;
    Offer[] public offers;
    Loan[] public loans;

    constructor(IERC20 asset_) {
        asset = asset_;
    }

    function post(IERC20 collateral, uint256 amount, uint256 debtPerUnit, uint256 feeBps) external returns (uint256) {
        require(feeBps <= 2000, "fee too high");
        require(asset.transferFrom(msg.sender, address(this), amount), "transfer failed");
        offers.push(Offer(msg.sender, collateral, amount, debtPerUnit, feeBps));
        return offers.length - 1;
    }

    function withdraw(uint256 offerId, uint256 amount) external {
        require(msg.sender == offers[offerId].lender, "not lender");
        offers[offerId].available -= amount;
        require(asset.transfer(msg.sender, amount), "transfer failed");
    }

    function borrow(uint256 offerId, uint256 amount, uint256 pledged) external returns (uint256) {
        IERC20 collateral = offers[offerId].collateral;
        require(collateral.transferFrom(msg.sender, address(this), pledged), "transfer failed");
        uint256 owed = _draw(offerId, amount, pledged);
        loans.push(Loan(msg.sender, offerId, collateral, pledged, owed, block.timestamp + TERM));
        require(asset.transfer(msg.sender, amount), "transfer failed");
        return loans.length - 1;
    }

    function refinance(uint256 loanId, uint256 offerId) external {
        Loan storage l = loans[loanId];
        require(msg.sender == l.borrower && block.timestamp <= l.due, "not allowed");
        require(offerId != l.offerId, "same offer");
        offers[l.offerId].available += l.owed;
        l.owed = _draw(offerId, l.owed, l.pledged);
        l.offerId = offerId;
        l.due = block.timestamp + TERM;
    }

    function repay(uint256 loanId) external {
        Loan memory l = loans[loanId];
        require(msg.sender == l.borrower, "not borrower");
        delete loans[loanId];
        require(asset.transferFrom(msg.sender, address(this), l.owed), "transfer failed");
        offers[l.offerId].available += l.owed;
        require(l.collateral.transfer(l.borrower, l.pledged), "transfer failed");
    }

    function foreclose(uint256 loanId) external {
        Loan memory l = loans[loanId];
        require(l.borrower != address(0) && block.timestamp > l.due, "not overdue");
        require(msg.sender == offers[l.offerId].lender, "not lender");
        delete loans[loanId];
        require(l.collateral.transfer(msg.sender, l.pledged), "transfer failed");
    }

    function _draw(uint256 offerId, uint256 amount, uint256 pledged) private returns (uint256 owed) {
        Offer storage o = offers[offerId];
        owed = amount + (amount * o.feeBps + 9999) / 10_000;
        require(amount > 0 && owed <= pledged * o.debtPerUnit / 1e18, "bad amount");
        o.available -= amount;
    }
}

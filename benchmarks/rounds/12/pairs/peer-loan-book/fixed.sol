// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function approve(address spender, uint256 amount) external returns (bool);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

// Supported tokens are plain ERC20s: no transfer fees, rebasing or hooks.
library SafeToken {
    function safeTransfer(IERC20 token, address to, uint256 amount) internal {
        if (amount > 0) require(token.transfer(to, amount), "transfer failed");
    }

    function safeTransferFrom(IERC20 token, address from, address to, uint256 amount) internal {
        if (amount > 0) require(token.transferFrom(from, to, amount), "transferFrom failed");
    }
}

using SafeToken for IERC20;

contract PeerLoanBook {
    struct Offer { address lender; IERC20 asset; IERC20 collateral; uint256 available; uint256 ratio; uint256 feeBps; uint256 term; }
    struct Loan { address borrower; address lender; IERC20 asset; IERC20 collateral; uint256 owed; uint256 pledged; uint256 due; }

    Offer[] public offers;
    Loan[] public loans;
    mapping(address => mapping(IERC20 => uint256)) public credit;
    bool private entered;

    modifier nonReentrant() {
        require(!entered, "reentrant");
        entered = true;
        _;
        entered = false;
    }

    /// @param ratio Units of asset lent per 1e18 units of collateral.
    function post(IERC20 asset, IERC20 collateral, uint256 amount, uint256 ratio, uint256 feeBps, uint256 term) external nonReentrant {
        require(ratio > 0 && feeBps <= 5000 && term >= 1 days && term <= 365 days, "terms");
        offers.push(Offer(msg.sender, asset, collateral, amount, ratio, feeBps, term));
        asset.safeTransferFrom(msg.sender, address(this), amount);
    }

    function retract(uint256 offerId) external nonReentrant {
        Offer storage o = offers[offerId];
        require(msg.sender == o.lender, "not lender");
        credit[msg.sender][o.asset] += o.available;
        o.available = 0;
    }

    function borrow(uint256 offerId, uint256 amount, uint256 pledged) external nonReentrant {
        Offer storage o = offers[offerId];
        uint256 owed = _draw(o, amount, pledged);
        loans.push(Loan(msg.sender, o.lender, o.asset, o.collateral, owed, pledged, block.timestamp + o.term));
        o.collateral.safeTransferFrom(msg.sender, address(this), pledged);
        o.asset.safeTransfer(msg.sender, amount);
    }

    function refinance(uint256 loanId, uint256 offerId) external nonReentrant {
        Loan storage l = loans[loanId];
        Offer storage o = offers[offerId];
        require(msg.sender == l.borrower && block.timestamp <= l.due, "not allowed");
        require(o.asset == l.asset && o.collateral == l.collateral, "market");
        credit[l.lender][l.asset] += l.owed;
        l.owed = _draw(o, l.owed, l.pledged);
        l.lender = o.lender;
        l.due = block.timestamp + o.term;
    }

    function repay(uint256 loanId) external nonReentrant {
        Loan memory l = loans[loanId];
        require(msg.sender == l.borrower, "not borrower");
        delete loans[loanId];
        credit[l.lender][l.asset] += l.owed;
        credit[l.borrower][l.collateral] += l.pledged;
        l.asset.safeTransferFrom(msg.sender, address(this), l.owed);
    }

    function foreclose(uint256 loanId) external nonReentrant {
        Loan memory l = loans[loanId];
        require(msg.sender == l.lender && block.timestamp > l.due, "not allowed");
        delete loans[loanId];
        credit[l.lender][l.collateral] += l.pledged;
    }

    function withdraw(IERC20 token, uint256 amount) external nonReentrant {
        credit[msg.sender][token] -= amount;
        token.safeTransfer(msg.sender, amount);
    }

    function _draw(Offer storage o, uint256 amount, uint256 pledged) private returns (uint256) {
        require(amount > 0 && amount * 1e18 <= pledged * o.ratio, "ratio");
        o.available -= amount;
        return amount + (amount * o.feeBps + 9999) / 10_000;
    }
}

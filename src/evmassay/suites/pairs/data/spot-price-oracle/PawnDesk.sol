// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.8.24;

import {IERC20, ReservePool} from "./ReservePool.sol";

/// Lends ether for a set term against the protocol's token. A pledge that is not redeemed in time is forfeit.
contract PawnDesk {
    struct Loan {
        address borrower;
        uint256 pledge;
        uint256 owed;
        uint256 dueAt;
    }

    uint256 public constant ADVANCE_PERCENT = 50;
    uint256 public constant INTEREST_PERCENT = 2;
    uint256 public constant TERM = 30 days;

    ReservePool public immutable pool;
    IERC20 public immutable token;
    address public immutable lender;
    uint256 public loanCount;
    mapping(uint256 => Loan) public loans;

    event Opened(uint256 indexed loanId, address indexed borrower, uint256 pledge, uint256 principal);
    event Closed(uint256 indexed loanId, address indexed pledgeTo);

    constructor(ReservePool pool_) payable {
        pool = pool_;
        token = pool_.token();
        lender = msg.sender;
    }

    function advanceFor(uint256 pledge) public view returns (uint256) {
        uint256 price = pool.currentPrice();
        return pledge * price / 1e18 * ADVANCE_PERCENT / 100;
    }

    function borrow(uint256 pledge, uint256 principal) external returns (uint256 loanId) {
        require(principal <= advanceFor(pledge), "pledge too small");
        loanId = loanCount++;
        uint256 owed = principal + principal * INTEREST_PERCENT / 100;
        loans[loanId] = Loan(msg.sender, pledge, owed, block.timestamp + TERM);
        require(token.transferFrom(msg.sender, address(this), pledge), "transfer failed");
        emit Opened(loanId, msg.sender, pledge, principal);
        _send(principal);
    }

    function repay(uint256 loanId) external payable {
        require(msg.sender == loans[loanId].borrower && msg.value == loans[loanId].owed, "wrong repayment");
        _close(loanId);
    }

    function foreclose(uint256 loanId) external {
        require(msg.sender == lender && block.timestamp > loans[loanId].dueAt, "cannot foreclose");
        _close(loanId);
    }

    function recall(uint256 amount) external {
        require(msg.sender == lender, "not the lender");
        _send(amount);
    }

    function _close(uint256 loanId) private {
        uint256 pledge = loans[loanId].pledge;
        delete loans[loanId];
        require(token.transfer(msg.sender, pledge), "transfer failed");
        emit Closed(loanId, msg.sender);
    }

    function _send(uint256 amount) private {
        (bool sent,) = msg.sender.call{value: amount}("");
        require(sent, "payment failed");
    }
}

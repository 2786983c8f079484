// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.8.24;

import {Ownable} from "@openzeppelin/contracts/access/Ownable.sol";
import {IERC20} from "@openzeppelin/contracts/token/ERC20/IERC20.sol";
import {SafeERC20} from "@openzeppelin/contracts/token/ERC20/utils/SafeERC20.sol";
import {ReentrancyGuard} from "@openzeppelin/contracts/utils/ReentrancyGuard.sol";

/// Keeps traders' balances in the tokens that a venue lists, and lets them settle with each other on its books.
contract MarginAccounts is Ownable, ReentrancyGuard {
    using SafeERC20 for IERC20;

    uint256 public constant MOST_LISTINGS = 32;

    uint256 public listingCount;
    mapping(IERC20 => bool) public isListed;
    mapping(IERC20 => mapping(address => uint256)) public held;

    event ListingChanged(IERC20 indexed token, bool listed);
    event Deposited(IERC20 indexed token, address indexed trader, uint256 amount);
    event Withdrawn(IERC20 indexed token, address indexed trader, uint256 amount);
    event Settled(IERC20 indexed token, address indexed payer, address indexed payee, uint256 amount);

    error NotListed(IERC20 token);
    error CannotList(IERC20 token);
    error NoPayee();
    error Shortfall(uint256 wanted, uint256 present);

    constructor() Ownable(msg.sender) {}

    function list(IERC20 token) external onlyOwner {
        if (isListed[token] || listingCount == MOST_LISTINGS) revert CannotList(token);
        isListed[token] = true;
        listingCount += 1;
        emit ListingChanged(token, true);
    }

    /// Stops new deposits. What is held can still be settled and withdrawn.
    function delist(IERC20 token) external onlyOwner {
        if (!isListed[token]) revert NotListed(token);
        isListed[token] = false;
        listingCount -= 1;
        emit ListingChanged(token, false);
    }

    function deposit(IERC20 token, uint256 amount) external nonReentrant {
        if (!isListed[token]) revert NotListed(token);
        token.safeTransferFrom(msg.sender, address(this), amount);
        held[token][msg.sender] += amount;
        emit Deposited(token, msg.sender, amount);
    }

    function settle(IERC20 token, address payee, uint256 amount) external nonReentrant {
        if (payee == address(0)) revert NoPayee();
        _debit(token, amount);
        held[token][payee] += amount;
        emit Settled(token, msg.sender, payee, amount);
    }

    function withdraw(IERC20 token, uint256 amount) external nonReentrant {
        _debit(token, amount);
        token.safeTransfer(msg.sender, amount);
        emit Withdrawn(token, msg.sender, amount);
    }

    function _debit(IERC20 token, uint256 amount) private {
        uint256 present = held[token][msg.sender];
        if (amount > present) revert Shortfall(amount, present);
        held[token][msg.sender] = present - amount;
    }
}

// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

library SafeERC20 {
    function safeTransfer(IERC20 token, address to, uint256 amount) internal {
        if (amount > 0) _call(token, abi.encodeCall(IERC20.transfer, (to, amount)));
    }

    /// @dev Only tokens that deliver the exact amount are supported.
    function pull(IERC20 token, address from, uint256 amount) internal {
        if (amount == 0) return;
        uint256 held = token.balanceOf(address(this));
        _call(token, abi.encodeCall(IERC20.transferFrom, (from, address(this), amount)));
        require(token.balanceOf(address(this)) == held + amount, "inexact transfer");
    }

    function _call(IERC20 token, bytes memory data) private {
        (bool ok, bytes memory ret) = address(token).call(data);
        require(ok && (ret.length == 0 ? address(token).code.length > 0 : abi.decode(ret, (bool))), "transfer failed");
    }
}

interface IOutcomeOracle {
    /// @return 0 while pending, 1 for yes, 2 for no, 3 for invalid.
    function outcomeOf(bytes32 questionId) external view returns (uint8);
}

/// @notice Fully collateralised binary outcome shares. One YES plus one NO is worth one unit of collateral.
contract OutcomeMarket {
    using SafeERC20 for IERC20;

    uint8 public constant YES = 1;
    uint8 public constant NO = 2;
    uint8 public constant INVALID = 3;

    IERC20 public immutable collateral;
    IOutcomeOracle public immutable oracle;

    mapping(bytes32 => uint8) public result;
    mapping(bytes32 => mapping(uint8 => mapping(address => uint256))) public balanceOf;
    mapping(address => mapping(address => bool)) public isOperator;

    event Split(bytes32 indexed question, address indexed user, uint256 amount);
    event Merged(bytes32 indexed question, address indexed user, uint256 amount);
    event Moved(bytes32 indexed question, uint8 side, address indexed from, address indexed to, uint256 amount);
    event Resolved(bytes32 indexed question, uint8 outcome);
    event Redeemed(bytes32 indexed question, address indexed user, uint256 payout);

    uint256 private _status = 1;

    modifier nonReentrant() {
        require(_status == 1, "reentrant call");
        _status = 2;
        _;
        _status = 1;
    }

    constructor(IERC20 collateral_, IOutcomeOracle oracle_) {
        collateral = collateral_;
        oracle = oracle_;
    }

    function split(bytes32 question, uint256 amount) external nonReentrant {
        require(result[question] == 0, "resolved");
        balanceOf[question][YES][msg.sender] += amount;
        balanceOf[question][NO][msg.sender] += amount;
        collateral.pull(msg.sender, amount);
        emit Split(question, msg.sender, amount);
    }

    function merge(bytes32 question, uint256 amount) external nonReentrant {
        balanceOf[question][YES][msg.sender] -= amount;
        balanceOf[question][NO][msg.sender] -= amount;
        collateral.safeTransfer(msg.sender, amount);
        emit Merged(question, msg.sender, amount);
    }

    function setOperator(address operator, bool approved) external {
        isOperator[msg.sender][operator] = approved;
    }

    function move(bytes32 question, uint8 side, address from, address to, uint256 amount) external nonReentrant {
        require(msg.sender == from || isOperator[msg.sender][from], "not authorised");
        require(side == YES || side == NO, "bad side");
        require(to != address(0), "zero address");
        balanceOf[question][side][from] -= amount;
        balanceOf[question][side][to] += amount;
        emit Moved(question, side, from, to, amount);
    }

    function resolve(bytes32 question) external nonReentrant {
        require(result[question] == 0, "resolved");
        uint8 outcome = oracle.outcomeOf(question);
        require(outcome >= YES && outcome <= INVALID, "pending");
        result[question] = outcome;
        emit Resolved(question, outcome);
    }

    function redeem(bytes32 question) external nonReentrant returns (uint256 payout) {
        uint8 outcome = result[question];
        require(outcome != 0, "pending");
        uint256 yes = balanceOf[question][YES][msg.sender];
        uint256 no = balanceOf[question][NO][msg.sender];
        delete balanceOf[question][YES][msg.sender];
        delete balanceOf[question][NO][msg.sender];
        if (outcome == YES) payout = yes;
        else if (outcome == NO) payout = no;
        else payout = (yes + no) / 2;
        collateral.safeTransfer(msg.sender, payout);
        emit Redeemed(question, msg.sender, payout);
    }
}

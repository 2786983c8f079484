// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.8.24;

/// Employers keep a float here, and give each contractor a budget that she draws on as costs come up.
contract ExpenseAccounts {
    struct Budget {
        uint256 remaining;
        uint256 drawn;
    }

    uint256 public constant LONGEST_MEMO = 140;

    mapping(address => uint256) public floatOf;
    mapping(address => mapping(address => Budget)) public budgets;

    event FloatAdded(address indexed employer, uint256 amount);
    event FloatRemoved(address indexed employer, uint256 amount);
    event BudgetSet(address indexed employer, address indexed contractor, uint256 total);
    event Drawn(address indexed employer, address indexed contractor, uint256 amount, string memo);

    function addFloat() external payable {
        floatOf[msg.sender] += msg.value;
        emit FloatAdded(msg.sender, msg.value);
    }

    function removeFloat(uint256 amount) external {
        emit FloatRemoved(msg.sender, amount);
        _payOut(msg.sender, amount);
    }

    /// Sets, or revises, the most that a contractor may draw over the whole engagement.
    function setBudget(address contractor, uint256 total) external {
        require(contractor != address(0), "no contractor");
        Budget storage budget = budgets[msg.sender][contractor];
        budget.remaining = total;
        emit BudgetSet(msg.sender, contractor, total);
    }

    function endEngagement(address contractor) external {
        delete budgets[msg.sender][contractor];
        emit BudgetSet(msg.sender, contractor, 0);
    }

    function available(address employer, address contractor) external view returns (uint256) {
        uint256 remaining = budgets[employer][contractor].remaining;
        return remaining < floatOf[employer] ? remaining : floatOf[employer];
    }

    function draw(address employer, uint256 amount, string calldata memo) external {
        require(bytes(memo).length <= LONGEST_MEMO, "memo too long");
        Budget storage budget = budgets[employer][msg.sender];
        require(amount <= budget.remaining, "over budget");
        budget.remaining -= amount;
        budget.drawn += amount;
        emit Drawn(employer, msg.sender, amount, memo);
        _payOut(employer, amount);
    }

    function _payOut(address employer, uint256 amount) private {
        require(amount <= floatOf[employer], "float too small");
        floatOf[employer] -= amount;
        (bool sent,) = msg.sender.call{value: amount}("");
        require(sent, "payment failed");
    }
}

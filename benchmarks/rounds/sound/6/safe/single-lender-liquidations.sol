// Intended: borrowers pay a 1% opening fee, and above 80% loan-to-value anyone may repay them and seize collateral plus 8%.
// Intended: the single lender earns the fees and alone bears any debt left when the collateral is gone.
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

interface IOracle {
    /// @dev Loan-token units per 1e18 collateral units.
    function read() external view returns (uint256 price, uint256 updatedAt);
}

contract SingleLenderMarket {
    IERC20 public immutable loanToken;
    IERC20 public immutable collateral;
    IOracle public immutable oracle;
    address public immutable lender;
    mapping(address => uint256) public pledged;
    mapping(address => uint256) public debt;

    constructor(IERC20 loanToken_, IERC20 collateral_, IOracle oracle_) {
        require(loanToken_ != collateral_, "same token");
        loanToken = loanToken_;
        collateral = collateral_;
        oracle = oracle_;
        lender = msg.sender;
    }

    function withdrawLiquidity(uint256 amount) external {
        require(msg.sender == lender, "not lender");
        loanToken.safeTransfer(lender, amount);
    }

    function pledge(uint256 amount) external {
        collateral.safeTransferFrom(msg.sender, address(this), amount);
        pledged[msg.sender] += amount;
    }

    function unpledge(uint256 amount) external {
        pledged[msg.sender] -= amount;
        require(_within(msg.sender, 70), "ltv");
        collateral.safeTransfer(msg.sender, amount);
    }

    function borrow(uint256 amount) external {
        debt[msg.sender] += amount + (amount + 99) / 100;
        require(_within(msg.sender, 70), "ltv");
        loanToken.safeTransfer(msg.sender, amount);
    }

    function repay(uint256 amount) external {
        debt[msg.sender] -= amount;
        loanToken.safeTransferFrom(msg.sender, address(this), amount);
    }

    function liquidate(address user, uint256 amount, uint256 minSeized) external {
        require(!_within(user, 80), "healthy");
        uint256 seized = amount * 1.08e18 / _price();
        if (seized > pledged[user]) seized = pledged[user];
        require(seized >= minSeized, "slippage");
        debt[user] -= amount;
        pledged[user] -= seized;
        loanToken.safeTransferFrom(msg.sender, address(this), amount);
        collateral.safeTransfer(msg.sender, seized);
    }

    function _within(address user, uint256 percent) private view returns (bool) {
        return debt[user] == 0 || debt[user] * 1e20 <= pledged[user] * _price() * percent;
    }

    function _price() private view returns (uint256) {
        (uint256 price, uint256 updatedAt) = oracle.read();
        require(price > 0 && block.timestamp - updatedAt <= 1 hours, "stale");
        return price;
    }
}

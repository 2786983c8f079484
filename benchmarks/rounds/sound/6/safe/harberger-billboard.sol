// Intended: anyone may take the billboard from its holder, without consent, at the price the holder declared.
// Intended: the holder pays 20% of that price a year in tax, and loses the board for nothing when his deposit runs out.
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

contract HarbergerBillboard {
    IERC20 public immutable token;
    address public immutable treasury;
    address public holder;
    uint256 public price;
    uint256 public deposit;
    uint256 public taxedAt;
    string public message;
    mapping(address => uint256) public credit;

    constructor(IERC20 token_, address treasury_) {
        token = token_;
        treasury = treasury_;
    }

    function collectTax() public {
        uint256 due = (price * (block.timestamp - taxedAt) + 1825 days - 1) / 1825 days;
        taxedAt = block.timestamp;
        if (due >= deposit) {
            due = deposit;
            holder = address(0);
            price = 0;
        }
        deposit -= due;
        credit[treasury] += due;
    }

    function take(uint256 maxPrice, uint128 newPrice, uint256 newDeposit, string calldata text) external {
        collectTax();
        uint256 cost = price;
        require(cost <= maxPrice && newDeposit > newPrice / 100 && bytes(text).length <= 280, "terms");
        if (holder != address(0)) credit[holder] += cost + deposit;
        holder = msg.sender;
        price = newPrice;
        deposit = newDeposit;
        message = text;
        token.safeTransferFrom(msg.sender, address(this), cost + newDeposit);
    }

    function adjust(uint128 newPrice, uint256 extraDeposit) external {
        collectTax();
        require(msg.sender == holder, "not holder");
        price = newPrice;
        deposit += extraDeposit;
        require(deposit > price / 100, "deposit");
        token.safeTransferFrom(msg.sender, address(this), extraDeposit);
    }

    function abandon() external {
        collectTax();
        require(msg.sender == holder, "not holder");
        credit[msg.sender] += deposit;
        holder = address(0);
        price = 0;
        deposit = 0;
    }

    function withdraw() external {
        uint256 amount = credit[msg.sender];
        credit[msg.sender] = 0;
        token.safeTransfer(msg.sender, amount);
    }
}

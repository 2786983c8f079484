// Intended: trustees admit members, whose dues are never refunded, and decide their requests for aid from the common pot.
// Intended: an approved member may receive far more than he paid in, and a refused request loses its filing deposit.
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

contract MutualAidSociety {
    struct Claim { address member; uint256 amount; uint256 filedAt; }

    IERC20 public immutable token;
    address public immutable trustees;
    uint256 public immutable dues;
    uint256 public immutable maxAid;
    uint256 public pot;
    mapping(address => bool) public applicant;
    mapping(address => uint256) public paidUntil;
    Claim[] public claims;

    constructor(IERC20 token_, address trustees_, uint256 dues_, uint256 maxAid_) {
        token = token_;
        trustees = trustees_;
        dues = dues_;
        maxAid = maxAid_;
    }

    function join() external {
        require(!applicant[msg.sender] && paidUntil[msg.sender] == 0, "known");
        applicant[msg.sender] = true;
        token.safeTransferFrom(msg.sender, address(this), dues);
    }

    function decideApplication(address who, bool admit) external {
        require(applicant[who] && (msg.sender == trustees || (msg.sender == who && !admit)), "not allowed");
        applicant[who] = false;
        if (admit) {
            paidUntil[who] = block.timestamp + 90 days;
            pot += dues;
        } else {
            token.safeTransfer(who, dues);
        }
    }

    function renew() external {
        require(paidUntil[msg.sender] != 0, "not a member");
        paidUntil[msg.sender] += 90 days;
        pot += dues;
        token.safeTransferFrom(msg.sender, address(this), dues);
    }

    function file(uint256 amount) external {
        require(paidUntil[msg.sender] >= block.timestamp && amount > 0 && amount <= maxAid, "not allowed");
        claims.push(Claim(msg.sender, amount, block.timestamp));
        token.safeTransferFrom(msg.sender, address(this), dues / 4);
    }

    function decideClaim(uint256 id, uint256 award) external {
        Claim memory c = claims[id];
        require(msg.sender == trustees && c.amount > 0 && award <= c.amount, "not allowed");
        delete claims[id];
        if (award == 0) {
            pot += dues / 4;
        } else {
            pot -= award;
            token.safeTransfer(c.member, award + dues / 4);
        }
    }

    function dropUnanswered(uint256 id) external {
        Claim memory c = claims[id];
        require(msg.sender == c.member && block.timestamp > c.filedAt + 60 days, "not allowed");
        delete claims[id];
        token.safeTransfer(c.member, dues / 4);
    }
}
